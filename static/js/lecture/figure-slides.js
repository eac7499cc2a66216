// The slides that show a figure. Several may share one, so each keeps a state of its own.

import { find } from "../helpers.js"
import { toolsFor } from "../room/figure-tools.js"

/** @import { Figure, Link } from "../types.js" */

const LONGEST_SCANNED = 300 // a longer state makes a QR code too fine for the back row

export class FigureSlides {
  /** @type {Map<HTMLElement, string>} The state in which each slide was left. */
  left = new Map()
  /** @type {Map<Figure, HTMLElement>} */
  tools = new Map()
  /** @type {HTMLElement} */
  slide = find(".cover")
  toggle = find(".deck [name=challenges]")

  /** @param {Link} link */
  constructor(link) {
    this.link = link
    for (const figure of link.figures.values()) {
      const page = find(`.slide[data-figure="${figure.id}"]`)?.dataset.page
      if (page) this.tools.set(figure, toolsFor(figure, page))
      find("[data-tool=reset]", figure.node).onclick = () => this.reset()
    }
  }

  get figure() {
    return this.link.figures.get(this.slide.dataset.figure ?? "")
  }

  /** @type {(slide: HTMLElement, fragment: string) => void} */
  show(slide, fragment) {
    if (this.figure) this.left.set(this.slide, this.link.fragment(this.figure.family))
    this.slide = slide
    const { figure } = this
    for (const each of this.link.figures.values()) {
      each.node.toggleAttribute("data-on-show", each === figure)
      each.changed = false
      each.controls.pause()
    }
    const isLinked = fragment.includes(`&${figure?.id}.`)
    const state = isLinked ? fragment : (this.left.get(slide) ?? slide.dataset.fragment ?? "")
    for (const each of figure?.family ?? []) {
      Object.assign(each.past, { undo: [], redo: [] })
      each.restore({ fragment: state, own: false })
    }
    const tools = figure && this.tools.get(figure)
    find(".for-figure").replaceChildren(tools ?? "")
    this.showChallenges()
  }

  /** Back to the slide as it was prepared, rather than to the figure's default. */
  reset() {
    for (const each of this.figure?.family ?? []) {
      each.past.keep()
      each.restore({ fragment: this.slide.dataset.fragment ?? "", own: false })
    }
    this.link.writeSoon()
  }

  toggleChallenges() {
    this.toggle.ariaPressed = String(this.toggle.ariaPressed !== "true")
    this.showChallenges()
  }

  showChallenges() {
    this.toggle.hidden = true
    for (const tasks of document.querySelectorAll(".tasks")) {
      const isOwn = tasks.getAttribute("data-figure") === this.figure?.id
      tasks.toggleAttribute("hidden", !isOwn || this.toggle.ariaPressed !== "true")
      if (isOwn) this.toggle.hidden = false
    }
  }

  /** The figure on show in its own chapter, where a student's work is kept. */
  address() {
    const { figure } = this
    if (!figure) return null
    const fragment = this.link.fragment(figure.family)
    if (fragment.length > LONGEST_SCANNED) return null
    return `?chapter=${this.slide.dataset.page}${fragment}`
  }
}
