// What the teacher of a room gets with each figure: sending everyone there, everyone's lines,
// and how many have solved its challenges.

import { find } from "../helpers.js"
import { uploadsIn } from "../lasting.js"
import { element, notify, say } from "../site.js"
import { button, settings, word, write } from "./page.js"
import { teacher } from "./teacher.js"

/** @import { Figure } from "../types.js" */

const LONGEST_LINK = 20_000 // as in app/server/rooms/limits.py
const SVG = "http://www.w3.org/2000/svg"

/** `page` is the chapter in which students find the figure.
 * @type {(figure: Figure, page: string) => HTMLElement} */
export function toolsFor(figure, page) {
  const done = element("span", { className: "unseen", role: "status" })
  const send = button("send", word("send"), () => {
    const fragment = figure.page.link.fragment(figure.family) || `#${figure.id}`
    if (fragment.length > LONGEST_LINK) return notify(word("too_long"))
    if (figure.family.some((each) => uploadsIn(each).length)) notify(say("link_without_file"))
    teacher.steer({ place: { page, fragment, sent: Date.now() }, poll: null })
    write(done, word("sent"))
    setTimeout(() => write(done, ""), 3000)
  })
  const tools = element("span", { className: "teacher-tools" }, done, send)
  if (settings.lineFigures.includes(figure.id)) tools.append(linesButton(figure))
  teacher.watch(() => {
    tools.hidden = !teacher.key
    send.disabled = !teacher.view
  })
  return tools
}

/** @param {Figure} figure */
function linesButton(figure) {
  const layer = document.createElementNS(SVG, "svg")
  layer.setAttribute("class", "class-lines")
  layer.setAttribute("aria-hidden", "true")
  find(".handles", figure.node).before(layer)
  const toggle = button("lines", "", () => {
    toggle.ariaPressed = String(toggle.ariaPressed !== "true")
    draw()
  })
  toggle.ariaPressed = "false"

  function draw() {
    const lines = teacher.view?.lines[figure.id] ?? []
    write(toggle, word("lines", { n: lines.length }))
    const { plot } = /** @type {any} */ (layer.parentElement)
    if (!plot || toggle.ariaPressed !== "true") return layer.replaceChildren()
    layer.style.cssText = plot.handles.node.style.cssText // the area inside the axes
    // The more lines, the fainter each, so that where the class agrees stands out.
    layer.style.strokeOpacity = String(Math.max(0.15, 0.9 / lines.length ** 0.35))
    layer.replaceChildren(...lines.map((ends) => lineThrough(ends, plot)))
  }
  teacher.watch(draw)
  figure.node.addEventListener("svmlab:frame", draw)
  new ResizeObserver(draw).observe(find(".handles", figure.node))
  return toggle
}

/** @type {(ends: number[], plot: any) => SVGLineElement} */
function lineThrough(ends, plot) {
  const [x1, y1, x2, y2] = ends.map((value, index) => plot.scale(index % 2).share(value))
  const reach = 2 / (Math.hypot(x2 - x1, y2 - y1) || 1) // past the plot's edges, both ways
  const [dx, dy] = [reach * (x2 - x1), reach * (y2 - y1)]
  const shares = { x1: x1 - dx, y1: 1 - (y1 - dy), x2: x1 + dx, y2: 1 - (y1 + dy) }
  const line = document.createElementNS(SVG, "line")
  for (const [name, share] of Object.entries(shares)) line.setAttribute(name, `${100 * share}%`)
  return line
}

export function countSolvers() {
  for (const challenge of document.querySelectorAll(".challenge")) {
    const count = element("p", { className: "solvers" })
    find("p", challenge).after(count)
    teacher.watch(() => {
      const { view } = teacher
      const n = view?.solved[challenge.getAttribute("data-exercise") ?? ""] ?? 0
      write(count, view ? word("solved_by", { n, joined: view.joined }) : "")
      count.style.setProperty("--share", String(n / (view?.joined || 1)))
    })
  }
}
