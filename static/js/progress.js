// What the reader has solved. It lives in this browser, in the same form as an exported file.

import { notify, say } from "./site.js"
import { forget } from "./storage.js"

const KEY = "svmlab.progress"
const FORMAT = "svmlab-progress"
const VERSION = 1

let unsaved

/** Throws an error whose message is the key of what to tell the reader. */
export function parse(text) {
  let progress
  try {
    progress = JSON.parse(text)
  } catch {
    throw new Error("damaged")
  }
  if (progress?.format === FORMAT && progress.version > VERSION) throw new Error("newer")
  const isEntry = (entry) =>
    typeof entry?.at === "string" && !Number.isNaN(Date.parse(entry.at)) &&
    typeof entry.state === "string" && /^(#|$)/.test(entry.state)
  const sound =
    progress?.format === FORMAT && progress.version === VERSION && typeof progress.student === "string" &&
    progress.solved?.constructor === Object && Object.values(progress.solved).every(isEntry)
  if (!sound) throw new Error("damaged")
  return progress
}

export function load() {
  try {
    return unsaved ?? parse(localStorage.getItem(KEY))
  } catch {
    return { format: FORMAT, version: VERSION, student: "", solved: {} }
  }
}

/** Adds to what is stored. standing.js decides which entries may take the place of others. */
export function add({ student = load().student, solved = {} }) {
  const stored = load()
  const progress = { ...stored, student, solved: { ...stored.solved, ...solved } }
  try {
    localStorage.setItem(KEY, JSON.stringify(progress))
  } catch {
    if (!unsaved) notify(say("not_saved"))
    unsaved = progress
  }
  dispatchEvent(new Event("svmlab:record"))
}

export function clear() {
  unsaved = undefined
  forget("localStorage", KEY)
  dispatchEvent(new Event("svmlab:record"))
}
