// The record page: what was solved and when, to print, export and import.

import { describe } from "./challenges.js"
import { noteExported } from "./exporting.js"
import { add, clear, load, parse } from "./progress.js"
import { recheckIfNeeded } from "./recheck.js"
import { forgetLastRead } from "./outline.js"
import { forgetFigures } from "./remembered.js"
import { notify, say } from "./site.js"
import { counts, entries, offer, onRecordChange } from "./standing.js"

const LARGEST_FILE = 2 ** 21
const input = (name) => document.querySelector(`main [name=${name}]`)

export function startRecord() {
  onRecordChange(show)
  input("student").oninput = ({ target }) => add({ student: target.value })
  input("clear").onclick = () => {
    if (!confirm(say("confirm_clear"))) return
    forgetFigures()
    forgetLastRead()
    clear()
    notify(say("cleared"))
  }
  input("import").onchange = async ({ target }) => {
    const [file] = target.files
    if (!file) return
    try {
      notify(merge(parse(await file.slice(0, LARGEST_FILE).text())))
    } catch (error) {
      notify(say(error.message === "newer" ? "newer" : "damaged"))
    }
    target.value = ""
  }
}

/** Returns what to tell the reader. */
function merge({ student, id, solved, answers }) {
  const own = load()
  const otherId = id.trim() && own.id.trim() && id.trim().toLowerCase() !== own.id.trim().toLowerCase()
  const [theirs, mine] = [{ student, id }, own].map((each) => `${each.student} ${otherId ? each.id : ""}`.trim())
  const mayBeAnother = theirs && theirs !== mine && (mine || entries().size)
  if (mayBeAnother && !confirm(say(mine ? "confirm_merge" : "confirm_merge_unnamed", { theirs, mine }))) {
    return say("not_imported")
  }
  add({ student: own.student.trim() ? own.student : student, id: own.id.trim() ? own.id : id, answers })
  offer(solved)
  noteExported(solved)
  recheckIfNeeded()
  return say("imported", { count: Object.keys(solved).length })
}

function show() {
  const [{ student }, solved] = [load(), entries()]
  if (input("student").value !== student) input("student").value = student
  document.getElementById("printed-name").textContent = student
  for (const row of document.querySelectorAll("[data-retired]")) row.hidden = !solved.has(row.dataset.entry)
  const rows = [...document.querySelectorAll("[data-entry]:not([hidden])")]
  for (const row of rows) {
    const entry = solved.get(row.dataset.entry)
    const words = entry ? describe(entry, counts(entry) ? "done_on" : "failed", row.dataset.page) : [say("not_done")]
    row.toggleAttribute("data-solved", counts(entry))
    row.toggleAttribute("data-failed", entry?.standing === "failed")
    row.querySelector(".outcome").replaceChildren(...words)
  }
  const listed = rows.map((row) => solved.get(row.dataset.entry))
  const remarks = ["unchecked", "failed"].map((standing) => {
    const count = listed.filter((entry) => entry?.standing === standing).length
    return count ? ` ${say(`total_${standing}`, { count })}` : ""
  })
  const total = say("total", { done: listed.filter(counts).length, total: rows.length })
  document.getElementById("total").textContent = total + remarks.join("")
}
