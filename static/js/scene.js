// The 3-D view: turns, projects and depth-sorts a frame's shapes, with no request to the server.

import { clamp } from "./site.js"

const DEGREES_PER_PIXEL = 0.5
const SWIPE = 10 // pixels after which a finger has shown its direction
const IN_PLANE = 1e-4 // corners arrive in single precision
const NUDGE = 0.15 // towards the eye, so that markers and lines are drawn over the face they lie on
const THICKEST = 3.5 // how many times darker glass can look at a slant

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
const polygon = (sides, radius) =>
  Array.from({ length: sides }, (_, k) => (2 * Math.PI * k) / sides).map((angle) => [
    radius * Math.sin(angle),
    radius * Math.cos(angle),
  ])
const MARKERS = { circle: polygon(14, 0.04), triangle: polygon(3, 0.06) }
const STYLES = { fill_color: "fill", line_color: "line", line_alpha: "lineAlpha", line_width: "width" }

export class Scene {
  constructor({ node, figure, models }) {
    Object.assign(this, { figure, models })
    node.classList.add("turnable")
    let grip
    node.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return
      grip = { event, azimuth: figure.state.azimuth, elevation: figure.state.elevation }
      node.setPointerCapture(event.pointerId)
    })
    node.addEventListener("pointermove", (event) => {
      if (event.pointerId !== grip?.event.pointerId) return
      // A swipe up or down is the page's, to scroll. One that starts sideways turns and tilts.
      const [across, up] = ["clientX", "clientY"].map((along) => Math.abs(event[along] - grip.event[along]))
      grip.turns ||= event.pointerType === "mouse" || (across > SWIPE && across > up)
      if (!grip.turns) return
      const moved = (angle, along) => Math.round(grip[angle] + (event[along] - grip.event[along]) * DEGREES_PER_PIXEL)
      const azimuth = moved("azimuth", "clientX")
      const angles = { azimuth: azimuth - 360 * Math.round(azimuth / 360), elevation: moved("elevation", "clientY") }
      for (const name in angles) angles[name] = clamp(angles[name], ...figure.fields.get(name).bounds)
      figure.set(angles)
    })
    node.addEventListener("lostpointercapture", () => (grip = null))
  }

  show({ groups = [], words = [], divider = null } = {}) {
    Object.assign(this, { words, divider, shapes: groups.flatMap((group) => shapesOf(group, divider)) })
    this.draw()
  }

  draw() {
    if (!this.shapes) return
    const { right, up, away } = camera(this.figure.state)
    const nearSide = this.divider && dot(this.divider, away) > 0 ? -1 : 1
    const depth = ({ centre, normal }) => dot(centre, away) - (normal ? 0 : NUDGE)
    // In the divider itself, lines go over the face whatever their depth.
    const layer = ({ side, normal }) => (side === 0 ? (normal ? 0 : 0.5) : side * nearSide)
    const shapes = this.shapes.sort((a, b) => layer(a) - layer(b) || depth(b) - depth(a))

    const outline = (axis, direction) => ({ group, corners, centre }) =>
      MARKERS[group.marker]?.map((offset) => dot(centre, direction) + group.size * offset[axis]) ??
      corners.map((corner) => dot(corner, direction))
    const opacity = ({ group, normal }) =>
      normal ? 1 - (1 - group.alpha) ** Math.min(1 / Math.abs(dot(normal, away)), THICKEST) : group.alpha
    this.models.get("scene").data = {
      xs: shapes.map(outline(0, right)),
      ys: shapes.map(outline(1, up)),
      fill_alpha: shapes.map(opacity),
      ...Object.fromEntries(Object.entries(STYLES).map(([column, key]) => [column, shapes.map(({ group }) => group[key])])),
    }
    this.models.get("scene_words").data = {
      x: this.words.map((word) => dot(word, right)),
      y: this.words.map((word) => dot(word, up)),
      text: this.words.map((word) => word[3]),
    }
  }
}

/** A group's shapes, with all about them that does not depend on the angle of view. */
function shapesOf(group, divider) {
  let next = 0
  return group.counts.map((count) => {
    const corners = Array.from({ length: count }, () => [0, 1, 2].map(() => group.corners[next++]))
    const centre = [0, 1, 2].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / count)
    const height = divider ? dot(divider, centre) + divider[3] : 1
    const side = Math.abs(height) < IN_PLANE ? 0 : Math.sign(height)
    return { group, corners, centre, side, normal: count > 2 ? normalOf(corners) : null }
  })
}

/** Newell's method, which allows corners that coincide. */
function normalOf(corners) {
  const areas = [[1, 2], [2, 0], [0, 1]].map(([i, j]) =>
    corners.reduce((sum, corner, k) => sum + corners.at(k - 1)[i] * corner[j] - corners.at(k - 1)[j] * corner[i], 0),
  )
  const length = Math.hypot(...areas) || 1
  return areas.map((area) => area / length)
}

/** There is no perspective, so that the view from straight above is the ordinary plot. */
function camera({ azimuth, elevation }) {
  const { sin, cos, PI } = Math
  const [turn, tilt] = [azimuth, elevation].map((degrees) => (degrees * PI) / 180)
  return {
    right: [cos(turn), -sin(turn), 0],
    up: [sin(turn) * sin(tilt), cos(turn) * sin(tilt), cos(tilt)],
    away: [sin(turn) * cos(tilt), cos(turn) * cos(tilt), -sin(tilt)],
  }
}
