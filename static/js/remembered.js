// Each figure's state and its past, kept for the next visit.

import { site } from "./site.js"
import { forget, readStored, store } from "./storage.js"

/** @import { Figure, Snapshot } from "./types.js" */
/** @import { Moment } from "./undo.js" */
/** @typedef {{ version: 1, now: Moment, undo: Moment[] }} Memory */

const PREFIX = "svmlab.figure."
const LONGEST_PAST = 30_000 // characters, so that all the figures leave room for the record

/** @type {Map<Figure, string>} As last stored, so that an idle tab never overwrites a busy one. */
const stored = new Map()

/** @type {(area: import("./storage.js").Area, figure: Figure) => Memory | null} */
function read(area, { id }) {
  const memory = readStored(area, PREFIX + id)
  if (memory?.version !== 1 || !Array.isArray(memory.undo)) return null
  const moments = [memory.now, ...memory.undo]
  return moments.every((each) => typeof each?.fragment === "string") ? memory : null
}

/** Give a figure its remembered state, and then that of the address, if the address names it.
 * `writtenAt` is when this site wrote the address, if it is not a link from elsewhere.
 * @type {(figure: Figure, inAddress: string | undefined, writtenAt?: number) => void} */
export function recall(figure, inAddress, writtenAt = Infinity) {
  // The tab's own copy tells a reload, or a switch of language, from someone else's link.
  const inTab = read("sessionStorage", figure)
  // Back may lead to an address from before the reader's latest work.
  const isOutdated = inAddress && inTab?.now.own && inTab.now.at > writtenAt
  const linked = isOutdated ? inTab.now.fragment || undefined : inAddress
  const shared = site.embedded ? null : read("localStorage", figure)
  const memory = linked && inTab?.now.fragment === linked ? inTab : shared
  if (memory) {
    figure.past.undo = memory.undo
    if (memory.now.fragment) figure.restore(memory.now)
  }
  stored.set(figure, describe(figure))
  const isAsLeft = linked === undefined || linked === memory?.now.fragment
  const note = figure.node.querySelector(".remembered")
  note?.toggleAttribute("hidden", !isAsLeft || figure.isDefault)
  if (memory && isAsLeft) store("sessionStorage", PREFIX + figure.id, memory)
  if (!isAsLeft) follow(figure, { fragment: linked, own: false })
}

/** Take a state from a link. Undo leads back from it.
 * @type {(figure: Figure, snapshot: Snapshot) => void} */
export function follow(figure, snapshot) {
  const before = figure.past.now()
  figure.past.keep()
  figure.restore(snapshot)
  if (figure.past.now().fragment === before.fragment) figure.own ||= before.own
  figure.node.querySelector(".remembered")?.setAttribute("hidden", "")
}

/** @param {Figure} figure */
export function remember(figure) {
  if (stored.get(figure) === describe(figure)) return
  stored.set(figure, describe(figure))
  let room = LONGEST_PAST
  const undo = figure.past.undo.toReversed().filter(({ fragment }) => {
    room -= fragment.length + 50
    return room > 0
  })
  const memory = { version: 1, now: figure.past.now(), undo: undo.toReversed() }
  store("sessionStorage", PREFIX + figure.id, memory)
  if (!site.embedded) store("localStorage", PREFIX + figure.id, memory)
}

export function forgetFigures() {
  forget("localStorage", PREFIX)
  forget("sessionStorage", PREFIX)
}

/** @param {Figure} figure */
const describe = ({ past, own }) => `${own} ${past.now().fragment}`
