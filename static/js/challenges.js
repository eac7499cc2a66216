// Judges a figure's challenges where a gesture ends, and records what the reader has solved.

import { inGesture } from "./gesture.js"
import { element, say, site } from "./site.js"
import { counts, entries, markSolved, onRecordChange } from "./standing.js"

/** @import { Entry, Figure } from "./types.js" */

/** @type {Map<string, string>} Solutions that wait for an earlier one to be checked. */
const waiting = new Map()

/** @param {Map<string, Figure>} figures */
export function startChallenges(figures) {
  addEventListener("svmlab:verdict", (event) => judge(/** @type {CustomEvent} */ (event).detail))
  addEventListener("svmlab:rest", () => figures.forEach(judge))
  addEventListener("storage", ({ key, newValue }) => {
    // The record was cleared in another tab, so whoever comes next did not make these states.
    if (key !== "svmlab.progress" || newValue) return
    for (const figure of figures.values()) {
      for (const moment of [figure, ...figure.past.undo, ...figure.past.redo]) moment.own = false
    }
  })
  onRecordChange(() => {
    recordWaiting()
    showStandings()
  })
}

/** @param {Figure} figure */
function judge(figure) {
  const { solved, misses } = figure.verdict
  const atRest = figure.isSettled && !inGesture()
  const isOwn = figure.family.some(({ own }) => own)
  // A linked solution stays someone else's, however it is nudged, until it stops solving.
  if (atRest) figure.borrowed = solved.filter((name) => !isOwn || figure.borrowed.includes(name))
  /** @type {(node: Element, name: string) => boolean} */
  const tick = (node, name) => {
    // On the way, a tick can go but not come.
    const isSolved = solved.includes(name) && (atRest || node.hasAttribute("data-solved"))
    node.toggleAttribute("data-linked", isSolved && figure.borrowed.includes(name))
    return node.toggleAttribute("data-solved", isSolved)
  }
  for (const node of figure.node.querySelectorAll(".achieved")) {
    tick(node, node.getAttribute("data-challenge") ?? "")
  }
  for (const node of exercises(`${figure.id}.`, ".challenge")) {
    const name = node.dataset.exercise?.slice(figure.id.length + 1) ?? ""
    const isSolved = tick(node, name)
    node.querySelector(".why")?.toggleAttribute("hidden", !isSolved)
    const miss = /** @type {HTMLElement} */ (node.querySelector(".miss"))
    const reason = misses[name] ?? ""
    if ((atRest || !reason) && miss.textContent !== reason) miss.textContent = reason
  }
  const barred = [...figure.borrowed, ...figure.spec.retired]
  const earned = atRest ? solved.filter((name) => !barred.includes(name)) : []
  if (!earned.length || site.presenting) return
  const state = figure.page.link.fragment(figure.family)
  for (const name of earned) waiting.set(`${figure.id}.${name}`, state)
  recordWaiting()
}

function recordWaiting() {
  for (const [id, state] of waiting) if (markSolved(id, state)) waiting.delete(id)
}

/** @type {(prefix?: string, kind?: string) => HTMLElement[]} */
function exercises(prefix = "", kind = ".exercise") {
  const nodes = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(kind)])
  return nodes.filter((node) => node.dataset.exercise?.startsWith(prefix))
}

function showStandings() {
  const record = entries()
  for (const node of exercises()) {
    const entry = record.get(node.dataset.exercise ?? "")
    node.toggleAttribute("data-recorded", counts(entry))
    const words = entry ? describe(entry, counts(entry) ? "on_record" : "failed", "") : []
    node.querySelector(".standing")?.replaceChildren(...words)
  }
}

/** The sentence `key` with an entry's date, and a link to its state on `page`.
 * @type {(entry: Entry, key: string, page: string) => (string | Node)[]} */
export function describe({ at, state }, key, page) {
  const { lang } = document.documentElement
  const sentence = say(key, {
    date: new Date(at).toLocaleDateString(lang, { dateStyle: "medium" }),
  })
  if (!state) return [sentence]
  const link = element("a", { href: page + state }, say("solution"))
  link.dataset.address = link.href // for paper
  return [sentence, " · ", link]
}
