// Read-outs: text, a formula or a table. A reader's text is only ever set as text.

import { SHORT_FORMULA } from "./helpers.js"
import { element, say, typeset } from "./site.js"

const shown = new WeakMap()

export function showReadout(node, value, figure) {
  if (value.rows) return showTable(node, value, figure)
  if (value.cell) return showCoordinate(node, value.cell, figure)
  const content = JSON.stringify(value)
  if (shown.get(node) === content) return
  shown.set(node, content)
  if (value.tex) typeset(value.tex, node)
  else if (value.prose) node.replaceChildren(...value.prose.split("\n").map(paragraph))
  else if (value.href) node.replaceChildren(element("a", { href: value.href }, value.text))
  else node.textContent = value.text
  if ("value" in value) node.dataset.value = value.value
  else delete node.dataset.value
}

/** A formula that stands alone is set larger. A short one is never parted from its punctuation. */
function paragraph(line) {
  const alone = /^\$[^$]*\$$/.test(line)
  const pieces = line.split(/(\$[^$]*\$[,.?，。？）]*)/).map((piece, index) => {
    if (index % 2 === 0) return piece
    const [, tex, punctuation] = piece.split("$")
    const formula = element("span", { style: tex.length < SHORT_FORMULA && !alone ? "white-space: nowrap" : "" })
    typeset(alone ? `\\displaystyle ${tex}` : tex, formula)
    formula.append(punctuation)
    return formula
  })
  return element("p", { className: alone ? "formula" : "" }, ...pieces)
}

/** Cells are reused, so that typing in one is not interrupted by the frame it causes. */
function showTable(node, { head, rows }, figure) {
  shown.delete(node)
  if (!node.querySelector("table")) node.replaceChildren(element("table", {}, element("tbody")))
  const body = node.querySelector("tbody")
  resize(body, rows.length + 1, "tr")
  for (const [index, cells] of [head, ...rows].entries()) {
    const row = body.children[index]
    resize(row, cells.length, index ? "td" : "th")
    cells.forEach((cell, column) => showReadout(row.children[column], cell, figure))
  }
}

function resize(parent, count, tag) {
  while (parent.children.length > count) parent.lastChild.remove()
  while (parent.children.length < count) parent.append(element(tag))
}

function showCoordinate(node, [name, row, column], figure) {
  shown.delete(node)
  if (!node.querySelector("input")) node.replaceChildren(element("input", { type: "number", step: "any" }))
  const input = node.firstChild
  input.ariaLabel = say("coordinate", { row: row + 1, column: column + 1 })
  const rows = (points) => (figure.fields.get(name).kind === "point" ? [points] : points)
  const showState = () => (input.value = rows(figure.state[name])[row]?.[column])
  if (!input.typing) showState()
  input.oninput = () => (input.typing = true)
  input.onchange = () => {
    input.typing = false
    const [low, high] = figure.fields.get(name).box[column]
    const value = input.valueAsNumber
    if (!(value >= low && value <= high)) {
      showState()
      return figure.complain(say("out_of_range", { low, high }))
    }
    const points = structuredClone(figure.state[name])
    rows(points)[row][column] = value
    figure.set({ [name]: points })
  }
  input.onblur = () => input.typing && input.onchange() // half a number fires no change
}
