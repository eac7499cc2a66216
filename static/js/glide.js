// Lines and areas travel to their new places when a button or a step moves them.

import { calm } from "./helpers.js"

/** @import { Columns, Source } from "./types.js" */
/** @typedef {number | Nested[]} Nested Coordinates: of a path, of several, or of polygons. */

const GLYPHS = ["Line", "MultiLine", "MultiPolygons", "Patch", "Patches"]
const MOST_PAIRS = 2e6

export class Glider {
  request = 0

  /** @param {{ glyph: { type: string }, data_source: Source }[]} renderers
   * @param {(axis: number) => { share(value: number): number }} scale */
  constructor(renderers, scale) {
    const lines = renderers.filter(({ glyph }) => GLYPHS.includes(glyph.type))
    this.lines = new Set(lines.map(({ data_source }) => data_source))
    this.scale = scale
    /** @type {Map<Source, Columns>} */
    this.ends = new Map()
  }

  /** Give some sources their new columns. Those of lines take `duration` milliseconds over it.
   * @type {(ends: Map<Source, Columns>, duration: number) => void} */
  fill(ends, duration) {
    cancelAnimationFrame(this.request)
    /** @type {Map<Source, (share: number) => Columns>} */
    const routes = new Map()
    for (const [source, end] of new Map([...this.ends, ...ends])) {
      const route = duration && !calm.matches && this.lines.has(source) && this.route(source, end)
      if (route) routes.set(source, route)
      else source.data = end
    }
    this.ends = new Map([...routes].map(([source, route]) => [source, route(1)]))
    const began = performance.now()
    const advance = () => {
      const left = Math.max(1 - (performance.now() - began) / duration, 0)
      for (const [source, route] of routes) source.data = route(1 - left ** 3)
      if (left) this.request = requestAnimationFrame(advance)
      else this.ends.clear()
    }
    if (routes.size) advance()
  }

  /** Each corner starts from its earlier self or, if their number has changed, from the nearest.
   * @type {(source: Source, end: Columns) => ((share: number) => Columns) | null} */
  route({ data }, end) {
    const names = "xs" in end ? ["xs", "ys"] : ["x", "y"]
    if (!names.every((name) => name in end && name in data)) return null
    const [from, to] = [data, end].map((columns) => names.map((name) => flat(columns[name])))
    const pairs = from[0].length * to[0].length
    if (!pairs || pairs > MOST_PAIRS || String(from) === String(to)) return null
    const origins = from[0].length === to[0].length ? [...to[0].keys()] : this.nearest(from, to)
    return (share) => {
      if (share === 1) return end
      const moved = names.map((name, axis) => {
        let corner = 0
        return [name, mapped(end[name], (to) => between(from[axis][origins[corner++]], to, share))]
      })
      return { ...end, ...Object.fromEntries(moved) }
    }
  }

  /** @type {(from: number[][], to: number[][]) => number[]} */
  nearest(...shapes) {
    const [[xs, ys], [us, vs]] = shapes.map((shape) =>
      shape.map((values, axis) => values.map(this.scale(axis).share)),
    )
    return us.map((u, corner) => {
      let [best, least] = [0, Infinity]
      for (let k = 0; k < xs.length; k++) {
        const distance = (xs[k] - u) ** 2 + (ys[k] - vs[corner]) ** 2
        if (distance < least) [best, least] = [k, distance]
      }
      return best
    })
  }
}

/** @type {(from: number, to: number, share: number) => number} */
const between = (from, to, share) => (Number.isFinite(from) ? from + share * (to - from) : to)

/** @type {(values: unknown) => number[]} */
const flat = (values) =>
  typeof values === "number" ? [values] : [.../** @type {unknown[]} */ (values)].flatMap(flat)

/** @type {(values: unknown, change: (value: number) => number) => Nested} */
const mapped = (values, change) =>
  typeof values === "number"
    ? change(values)
    : Array.from(/** @type {unknown[]} */ (values), (each) => mapped(each, change))
