// A lecture: which slide is on show, and how far a question has been revealed. Both are in the
// address, with the figure's state, so a reload keeps them.

import { find } from "../helpers.js"
import { countSolvers } from "../room/figure-tools.js"
import { showCount, sum, word, write } from "../room/page.js"
import { teacher } from "../room/teacher.js"
import { clamp, site } from "../site.js"
import { FigureSlides } from "./figure-slides.js"
import { keepFitted } from "./fit.js"
import { startInvitation } from "./invitation.js"
import { listenForSteps } from "./keys.js"

const slides = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".slide")])
const menu = /** @type {HTMLSelectElement} */ (find(".deck select"))
const control = (/** @type {string} */ name) => find(`.deck [name=${name}]`)

class Deck {
  index = -1
  shown = { votes: false, answer: false }

  /** @param {import("../types.js").Link} link */
  constructor(link) {
    this.link = link
    this.figures = new FigureSlides(link)
    this.fit = keepFitted(find("main"))
    this.showInvitation = startInvitation(() => this.figures.address() ?? this.query(false))
  }

  get slide() {
    return slides[this.index]
  }

  /** @type {(index: number, shown?: string[], fragment?: string) => void} */
  go(index, shown = [], fragment = "") {
    this.index = clamp(index, 0, slides.length - 1)
    for (const slide of slides) slide.hidden = slide !== this.slide
    menu.selectedIndex = this.index
    this.figures.show(this.slide, fragment)
    this.reveal({ votes: shown.includes("votes"), answer: shown.includes("answer") })
    this.showInvitation()
    find("main").scrollTo(0, 0)
    // The focus may have been on something that is now hidden.
    if (!document.activeElement?.closest(".deck")) find("main").focus()
  }

  /** A question takes more steps: its votes if there is a room, and then its answer.
   * @param {number} way */
  step(way) {
    const { votes, answer } = this.shown
    const hasRoom = Boolean(teacher.key)
    if (this.slide.dataset.question) {
      if (way > 0 && hasRoom && !votes && !answer) return this.reveal({ votes: true })
      if (way > 0 && !answer) return this.reveal({ answer: true })
      if (way < 0 && answer) return this.reveal({ answer: false })
      if (way < 0 && votes && hasRoom) return this.reveal({ votes: false })
    }
    if (slides[this.index + way]) this.go(this.index + way, way < 0 ? this.lastShown() : [])
  }

  /** Stepping back returns to a question as it was left. */
  lastShown() {
    return slides[this.index - 1].dataset.shown?.split(" ")
  }

  /** @param {Partial<Deck["shown"]>} changes */
  reveal(changes) {
    const shown = Object.entries(Object.assign(this.shown, changes)).filter(([, is]) => is)
    this.slide.dataset.shown = shown.map(([name]) => name).join(" ")
    const search = this.query(true)
    history.replaceState(null, "", search)
    this.link.write()
    const other = document.querySelector("a#switch-language")
    if (other instanceof HTMLAnchorElement) {
      other.search = search.replace(/lang=\w+/, `lang=${other.hreflang.slice(0, 2)}`)
    }
    this.tellRoom()
    this.showRoom()
    this.fit()
  }

  /** The address of this slide, for the teacher or for a student.
   * @param {boolean} isTeachers */
  query(isTeachers) {
    const query = new URLSearchParams({ chapter: site.chapter })
    if (isTeachers) query.set("lang", document.documentElement.lang.slice(0, 2))
    if (this.index) query.set("slide", String(this.index))
    if (isTeachers && this.slide.dataset.shown) query.set("shown", this.slide.dataset.shown)
    return `?${query}`
  }

  tellRoom() {
    if (document.hidden) return // of two lectures, the one in front asks the questions
    const { question } = this.slide.dataset
    teacher.saved.change({ slides: location.search })
    teacher.steer({ poll: question ? { question, ...this.shown } : null })
  }

  showRoom() {
    const { view, key, status } = teacher
    const { question } = this.slide.dataset
    write(find(".room-status"), status)
    control("votes").hidden = !(key && question)
    control("votes").ariaPressed = String(this.shown.votes)
    if (!question) return
    const votes = view?.question === question ? view.votes : null
    this.slide.querySelectorAll("li").forEach((answer, index) => {
      showCount(answer, this.shown.votes ? votes : null, index)
    })
    const turnout = votes ? word("voted", { votes: sum(votes), joined: view?.joined }) : ""
    write(find(".turnout", this.slide), turnout)
  }
}

/** @param {import("../types.js").Link} link */
export function present(link) {
  const deck = new Deck(link)
  const query = new URLSearchParams(location.search)
  const index = Number.parseInt(query.get("slide") ?? "", 10) || 0
  deck.go(index, query.get("shown")?.split(" "), location.hash)

  listenForSteps((way) => deck.step(way))
  control("previous").onclick = () => deck.step(-1)
  control("next").onclick = () => deck.step(1)
  control("votes").onclick = () => deck.reveal({ votes: !deck.shown.votes })
  control("challenges").onclick = () => {
    deck.figures.toggleChallenges()
    deck.fit()
  }
  menu.onchange = () => deck.go(menu.selectedIndex)
  const fullScreen = () => document.documentElement.requestFullscreen()
  control("full-screen").hidden = !document.fullscreenEnabled
  control("full-screen").onclick = () =>
    document.fullscreenElement ? document.exitFullscreen() : fullScreen()
  find("[name=start]").onclick = () => {
    deck.step(1)
    if (document.fullscreenEnabled) fullScreen()
  }

  teacher.watch(() => {
    deck.showRoom()
    if (deck.slide.dataset.question) deck.fit()
  })
  addEventListener("visibilitychange", () => deck.tellRoom())
  teacher.addEventListener("opened", () => deck.tellRoom())
  countSolvers()
}
