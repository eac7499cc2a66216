// The teacher's question on a student's page. It folds away, to leave room for a figure.

import { find } from "../helpers.js"
import { element, typeset } from "../site.js"
import { showCount, word, write } from "./page.js"

/** @import { AskedQuestion } from "./types.js" */

/** @param {number} index */
const letter = (index) => String.fromCharCode(65 + index)

/** @type {(tag: string, html: string) => HTMLElement} */
function withFormulas(tag, innerHTML) {
  const node = element(tag, { innerHTML })
  for (const formula of node.querySelectorAll(".math")) typeset(formula.textContent, formula)
  return node
}

export class Ballot {
  node = element("details", { className: "ballot", hidden: true })
  status = element("div", { role: "status" })
  /** @type {HTMLElement[]} */
  rows = []
  /** @type {AskedQuestion | null} */
  poll = null

  /** @param {(question: string, answer: number) => void} onVote */
  constructor(onVote) {
    this.onVote = onVote
  }

  /** `poll.vote` is what the room has counted, and `chosen` what this browser has sent.
   * @type {(poll: AskedQuestion | null, chosen?: number) => void} */
  show(poll, chosen) {
    const before = this.poll
    this.poll = poll
    this.node.hidden = !poll
    if (!poll) return
    if (poll.question !== before?.question) this.build(poll)
    const { vote, votes, right, why } = poll
    const ticked = right === null ? (chosen ?? vote) : vote
    this.rows.forEach((row, index) => {
      Object.assign(find("input", row), { checked: index === ticked, disabled: right !== null })
      row.toggleAttribute("data-revealed", index === right)
      showCount(row, votes, index)
    })
    if (right === null || !why) {
      const key = ticked === null ? "choose" : ticked === vote ? "vote_in" : "sending"
      write(this.status, word(key, { letter: letter(ticked ?? 0) }))
    } else if (before?.question !== poll.question || before.right === null) {
      /** @type {(key: string, index: number) => HTMLElement} */
      const explain = (key, index) =>
        withFormulas("p", `<b>${word(key, { letter: letter(index) })}</b> ${why[index]}`)
      this.status.replaceChildren(explain("answer_is", right))
      if (vote !== null && vote !== right) this.status.append(explain("you_chose", vote))
    }
  }

  /** @param {AskedQuestion} poll */
  build({ question, ask, answers }) {
    this.rows = answers.map((answer, index) => {
      const onchange = () => {
        this.onVote(question, index)
        this.show(this.poll, index)
      }
      return element(
        "label",
        {},
        element("input", { type: "radio", name: "vote", value: letter(index), onchange }),
        element("b", { className: "letter" }, letter(index)),
        withFormulas("span", answer),
        element("span", { className: "count" }),
      )
    })
    const legend = withFormulas("legend", ask)
    const choices = element("fieldset", { className: "answers" }, legend, ...this.rows)
    this.node.replaceChildren(element("summary", {}, word("question")), choices, this.status)
    this.node.open = true
  }
}
