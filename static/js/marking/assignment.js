// An assignment's page: whose work it is, what is left, and the file to hand in.

import { describe } from "../challenges.js"
import { dueDate } from "../due.js"
import { asFile } from "../exporting.js"
import { find } from "../helpers.js"
import { add, load } from "../progress.js"
import { download, say } from "../site.js"
import { counts, entries, onRecordChange } from "../standing.js"
import { identity, lastTry, problemKey, startProblems } from "./problems.js"

/** @typedef {{ done: boolean, words: (string | Node)[], again?: boolean }} Outcome */

const LONGEST_NAME = 30 // twice this, in Chinese, still fits in a file's name
const { lang } = document.documentElement
const assignment = find("#assignment").dataset.id
const rows = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-entry]")])
/** @type {string | undefined} The work in the file that was last saved. */
let handed

for (const name of ["student", "id"]) {
  const input = find(`main [name=${name}]`)
  input.oninput = () => add({ [name]: input.value })
}
find("[name=hand_in]").onclick = handIn
find("[name=print_list]").onclick = () => print()
startProblems(assignment)
onRecordChange(show)

function show() {
  for (const name of /** @type {const} */ (["student", "id"])) {
    const input = find(`main [name=${name}]`)
    if (input.value !== load()[name]) input.value = load()[name]
    find(`[data-printed=${name}]`).textContent = input.value
  }
  rows.forEach(showRow)
  for (const node of document.querySelectorAll(".left")) {
    node.textContent = say(tally().left ? "left" : "all_done", tally())
  }
  if (identity()) find("#name-first").textContent = ""
  if (handed && handed !== JSON.stringify(work())) find("#handed").textContent = say("outdated")
  showDue()
}

function tally() {
  const done = rows.filter((row) => row.hasAttribute("data-solved")).length
  return { done, total: rows.length, left: rows.length - done }
}

/** @param {HTMLElement} row */
function showRow(row) {
  const { entry: id = "", kind } = row.dataset
  const node = find(`[data-exercise="${id}"], [data-problem="${id}"]`)
  const { done, words, again } = kind === "challenge" ? ofChallenge(id) : ofAnswer(id, node)
  row.toggleAttribute("data-solved", done)
  find(".outcome", row).replaceChildren(...words)
  node?.toggleAttribute("data-done", done)
  node?.toggleAttribute("data-answer-again", Boolean(again))
  if (again) find(".standing", node).replaceChildren(...words)
}

/** @type {(id: string) => Outcome} */
function ofChallenge(id) {
  const entry = entries().get(id)
  if (!entry) return { done: false, words: [say("not_done")] }
  const words = describe(entry, counts(entry) ? "done_on" : "failed", "")
  if (/\.data=file(&|$)/.test(entry.state)) words.push(" · ", say("with_upload"))
  return { done: counts(entry), words }
}

/** @type {(id: string, node: HTMLElement) => Outcome} */
function ofAnswer(id, node) {
  const last = lastTry(keyOf(id))
  if (!last?.right && entries().has(id) && !node.dataset.problem) {
    return { done: false, words: [say("answer_again")], again: true }
  }
  if (!last) return { done: false, words: [say("not_done")] }
  const date = new Date(last.at).toLocaleDateString(lang, { dateStyle: "medium" })
  const chosen = [...node.querySelectorAll("input")].find(({ value }) => value === last.answer)
  const answer = node.dataset.problem ? last.answer : chosen?.nextSibling?.cloneNode(true)
  const sentence = say(last.right ? "answered" : "not_right", { date, answer: "" })
  return { done: last.right, words: [sentence, answer ?? "–"] }
}

/** @param {string} id */
function keyOf(id) {
  return id.startsWith("practice.") ? problemKey(id, assignment) : id
}

function showDue() {
  const time = find("#due time")
  if (!time) return
  const due = new Date(time.dateTime)
  const isPast = due < new Date()
  time.textContent = say(isPast ? "overdue" : "due", { date: dueDate(due) })
  find("#due").toggleAttribute("data-past", isPast)
}

/** The record, cut down to this assignment. */
function work() {
  const { student, id, solved, answers, ...format } = load()
  const keys = rows.map((row) => keyOf(row.dataset.entry ?? ""))
  const only = (/** @type {object} */ all) =>
    Object.fromEntries(Object.entries(all).filter(([key]) => keys.includes(key)))
  const who = { student: student.trim(), id: id.trim() }
  return { ...format, ...who, assignment, solved: only(solved), answers: only(answers) }
}

function handIn() {
  if (!identity()) {
    find("#name-first").textContent = say("name_first")
    return find("main [name=student]").focus()
  }
  const { student, id } = work()
  const parts = [id, student].map((part) => [...part].slice(0, LONGEST_NAME).join(""))
  const name = [assignment, ...parts].filter(Boolean).join("-")
  const file = `${name.replace(/[\\/:*?"<>|~\p{C}\s]+/gu, "_")}.json`
  download(file, asFile(work()))
  handed = JSON.stringify(work())
  find("#handed").textContent = say("handed", { file, ...tally() })
  showDue()
}
