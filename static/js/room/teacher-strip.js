// The teacher keeps their room when they leave the slides for a chapter.

import { find } from "../helpers.js"
import { element, site } from "../site.js"
import { countSolvers, toolsFor } from "./figure-tools.js"
import { addToStrip, word, write } from "./page.js"
import { teacher } from "./teacher.js"

/** @param {Map<string, import("../types.js").Figure>} figures */
export function showTeacherStrip(figures) {
  const status = element("span", { className: "status" })
  const slides = element("a", { href: teacher.saved.read()?.slides }, word("slides"))
  const row = element("p", { className: "row" }, status, slides)
  addToStrip(row)
  teacher.watch(() => {
    row.hidden = !teacher.key
    write(status, teacher.status)
  })
  for (const figure of figures.values()) {
    find("figcaption", figure.node)?.append(toolsFor(figure, site.chapter))
  }
  countSolvers()
}
