// Shows in the masthead which section of the chapter is being read, and remembers it.

import { site } from "./site.js"
import { forget, readStored, store } from "./storage.js"

const KEY = "svmlab.reading"
const READING_LINE = 120 // pixels from the top of the window

/** @returns {{ chapter: string, anchor: string } | null} */
export const lastRead = () => readStored("localStorage", KEY)

export const forgetLastRead = () => forget("localStorage", KEY)

export function startOutline() {
  const outline = document.querySelector(".outline")
  if (!outline) return
  const links = [...outline.querySelectorAll("a")]
  const starts = links.map(({ hash }) => document.getElementById(hash.slice(1)))
  const [count, name] = outline.querySelectorAll("summary span")

  let shown = -1
  const show = () => {
    const hasBegun = starts.map((start) => (start?.getBoundingClientRect().top ?? 0) < READING_LINE)
    const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1
    const current = atEnd ? links.length - 1 : Math.max(0, hasBegun.lastIndexOf(true))
    if (current === shown) return
    shown = current
    store("localStorage", KEY, {
      chapter: site.chapter,
      anchor: current ? links[current].hash : "",
    })
    for (const link of links) link.ariaCurrent = link === links[current] ? "location" : null
    count.textContent = `${current + 1}/${links.length}`
    name.replaceChildren(links[current].lastElementChild?.cloneNode(true) ?? "")
  }
  addEventListener("scroll", show, { passive: true })
  show()
}
