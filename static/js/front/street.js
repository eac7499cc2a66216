// The front page's street. It needs no Python, so it answers from the first moment.

import { clamp, say } from "../site.js"

/** @typedef {{ emails: number[][], size: number[], ends: number[][], widest: number }} Street */

const CLOSE_ENOUGH = 98
const KEY_STEP = 0.05
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }

/** @param {HTMLElement} node */
export function startStreet(node) {
  /** @type {Street} */
  const street = JSON.parse(node.dataset.street ?? "")
  const { ends, size } = street
  const ground = /** @type {HTMLElement} */ (node.querySelector(".ground"))

  ground.querySelectorAll("button").forEach((button, end) => {
    const place = () => {
      button.style.left = `${(100 * ends[end][0]) / size[0]}%`
      button.style.top = `${100 - (100 * ends[end][1]) / size[1]}%`
    }
    const moveTo = (/** @type {number[]} */ point) => {
      const inside = point.map((value, axis) => clamp(value, 0, size[axis]))
      if (String(inside) === String(ends[1 - end])) return
      ends[end] = inside
      node.toggleAttribute("data-touched", true)
      place()
      draw(node, street)
    }
    const pointAt = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const { left, bottom, width } = ground.getBoundingClientRect()
      return [clientX - left, bottom - clientY].map((pixels) => (pixels * size[0]) / width)
    }
    let offset = [0, 0]
    button.onpointerdown = (event) => {
      offset = pointAt(event).map((value, axis) => ends[end][axis] - value)
      button.setPointerCapture(event.pointerId)
    }
    button.onpointermove = (event) => {
      if (!button.hasPointerCapture(event.pointerId)) return
      moveTo(pointAt(event).map((value, axis) => value + offset[axis]))
    }
    button.onkeydown = (event) => {
      if (!(event.key in ARROWS) || event.altKey || event.metaKey) return
      event.preventDefault()
      const step = KEY_STEP * (event.shiftKey ? 5 : 1)
      moveTo(ends[end].map((value, axis) => value + step * ARROWS[event.key][axis]))
    }
    place()
  })
  draw(node, street)
}

/** @type {(node: HTMLElement, street: Street) => void} */
function draw(node, { emails, ends: [[x0, y0], [x1, y1]], widest }) {
  const distancesAt = (/** @type {number} */ angle) =>
    emails.map(([x, y, label]) => label * ((y - y0) * Math.cos(angle) - (x - x0) * Math.sin(angle)))
  const mistakesAt = (/** @type {number} */ angle) =>
    distancesAt(angle).filter((distance) => distance <= 0).length
  const along = Math.atan2(y1 - y0, x1 - x0)
  const angle = mistakesAt(along) <= mistakesAt(along + Math.PI) ? along : along + Math.PI
  const distances = distancesAt(angle)
  const margin = Math.max(Math.min(...distances), 0)

  const turn = `translate(${x0} ${y0}) rotate(${(angle * 180) / Math.PI})`
  node.querySelector(".line")?.setAttribute("transform", turn)
  node.querySelector(".paving")?.setAttribute("y", String(-margin))
  node.querySelector(".paving")?.setAttribute("height", String(2 * margin))
  node.querySelectorAll(".email").forEach((email, row) => {
    const touches = margin && distances[row] < margin + 0.02 * widest
    email.setAttribute("data-role", distances[row] <= 0 ? "wrong" : touches ? "touches" : "")
  })
  const percent = Math.floor((100 * margin) / widest + 1e-9)
  const isFound = node.toggleAttribute("data-found", percent >= CLOSE_ENOUGH)
  const key = isFound ? "street_found" : margin ? "street_share" : "street_blocked"
  const sentence = say(key, { percent, count: mistakesAt(angle) })
  node.querySelector("[role=status]")?.replaceChildren(sentence)
}
