// Opening a page, following a link within it, and Back. None of them loses the reader's work.

import { returnToPlace } from "./place.js"
import { follow, recall, remember } from "./remembered.js"
import { site } from "./site.js"

/** @import { Figure, Link, Snapshot } from "./types.js" */
/** @typedef {{ at: number, figures: Record<string, Snapshot> }} Visit */

/** What an entry of the browser's history holds.
 * @type {(link: Link) => Visit} */
export function visit({ figures }) {
  const snapshots = [...figures].map(([id, figure]) => [id, figure.past.now()])
  return { at: Date.now(), figures: Object.fromEntries(snapshots) }
}

/** @param {Link} link */
export function startNavigation(link) {
  const linked = link.read(location.hash)
  const writtenAt = history.state?.at
  for (const figure of link.figures.values()) recall(figure, linked.get(figure), writtenAt)
  for (const figure of linked.keys()) figure.start()
  link.figures.forEach(remember)
  if (writtenAt && linked.size) link.write()
  else history.replaceState(visit(link), "")

  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  )
  if (!returnToPlace() && arrival?.type === "navigate") reveal([...linked.keys()][0]?.node)
  if (!link.figures.size) return

  addEventListener("click", (event) => followWithinPage(link, event))
  addEventListener("popstate", ({ state }) => (state?.figures ? goBack(link, state) : arrive(link)))
  addEventListener("pagehide", () => link.figures.forEach(remember))
}

/** The browser would reload the page if the link's query differed at all, say by `lang`.
 * @type {(link: Link, event: MouseEvent) => void} */
function followWithinPage(link, event) {
  const anchor = event.target instanceof Element && event.target.closest("a[href]")
  if (!(anchor instanceof HTMLAnchorElement)) return
  if (link.changed().length) link.write() // the address may be a moment behind
  const query = new URLSearchParams(anchor.search)
  const isHere =
    anchor.href.startsWith(`${location.origin}${location.pathname}?`) &&
    query.get("chapter") === site.chapter &&
    !anchor.matches("[data-keeps-state], [target]")
  if (!isHere || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return
  event.preventDefault()
  history.replaceState(visit(link), "")
  history.pushState(null, "", location.pathname + location.search + anchor.hash)
  arrive(link)
}

/** At a new fragment: a state, or an ordinary anchor.
 * @param {Link} link */
function arrive(link) {
  const linked = link.read(location.hash)
  for (const [figure, fragment] of linked) {
    follow(figure, { fragment, own: false })
    figure.start()
  }
  const anchor = document.getElementById(location.hash.slice(1) || "text")
  reveal([...linked.keys()][0]?.node ?? anchor)
  if (link.changed().length) link.write()
  else history.replaceState(visit(link), "")
}

/** Back or Forward takes back a link, but not what the reader has done since.
 * @type {(link: Link, entry: Visit) => void} */
function goBack(link, entry) {
  for (const [id, figure] of link.figures) {
    const then = entry.figures[id]
    const differs = then && then.fragment !== figure.past.now().fragment
    if (differs && figure.editedAt <= entry.at) follow(figure, then)
  }
  link.write()
}

/** @param {HTMLElement | null | undefined} node */
function reveal(node) {
  if (!node || site.embedded) return // it would scroll the page that holds the frame
  node.scrollIntoView()
  node.tabIndex = -1
  node.focus({ preventScroll: true })
}
