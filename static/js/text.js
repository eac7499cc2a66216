// The lesson's text: its formulas, and the folded notes that a link may lead into.

import { SHORT_FORMULA } from "./helpers.js"
import { element, typeset } from "./site.js"

const TERM = "[^\\s\\p{sc=Han}，。；：、（）]{1,12}"
const EQUATION = new RegExp(`(${TERM}(?: [=≈] |–)${TERM})`, "u")

const unbroken = () => element("span", { style: "white-space: nowrap" })

/** A sentence as nodes, such that no line ends inside "C = 0.3" or "0–1".
 * @param {string} sentence */
export const withWholeEquations = (sentence) =>
  sentence
    .split(EQUATION)
    .map((textContent, at) => (at % 2 ? Object.assign(unbroken(), { textContent }) : textContent))
    .filter(Boolean)

export function startText() {
  for (const node of document.querySelectorAll(".math")) {
    const tex = node.textContent ?? ""
    if (tex.length < SHORT_FORMULA && node.matches(".inline")) keepPunctuation(node)
    typeset(tex, node, node.classList.contains("block"))
  }
  addEventListener("hashchange", unfoldLinkedNote)
  unfoldLinkedNote()
}

/** A browser would break the line after a formula, even before a comma.
 * @param {Element} formula */
function keepPunctuation(formula) {
  const next = formula.nextSibling
  if (!(next instanceof Text)) return
  const [marks] = next.data.match(/^[,.:;?)，。：；？、）]+/) ?? []
  if (!marks) return
  next.deleteData(0, marks.length)
  const both = unbroken()
  formula.replaceWith(both)
  both.append(formula, marks)
}

function unfoldLinkedNote() {
  const passage = document.getElementById(location.hash.slice(1))
  passage?.querySelector(":scope > .note")?.setAttribute("open", "")
}
