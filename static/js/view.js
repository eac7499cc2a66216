// Puts a frame on the page: plots, read-outs, and the sentences under them.

import { Plot } from "./plot.js"
import { showReadout } from "./readouts.js"
import { element, say } from "./site.js"
import { withWholeEquations } from "./text.js"

const STALE_DELAY = 300 // as long as the busy sign waits, so that a quick answer causes no flicker
const GLIDE_TIME = 320
const ANNOUNCE_DELAY = 700 // a screen reader should hear where a drag ends, not every step

export class View {
  constructor(figure) {
    this.figure = figure
    this.find = (selector) => figure.node.querySelector(selector)
    this.plots = [...figure.node.querySelectorAll("[data-plot]")].map((node) => new Plot(node, figure))
    const noteCause = ({ target }) => (this.isPressed = !target.closest(".plot") && Boolean(target.closest("button, select, [type=radio], [type=checkbox]")))
    for (const kind of ["click", "input", "pointerdown", "keydown"]) figure.node.addEventListener(kind, noteCause, true)
    // A control may be far from the message that it causes, which is then repeated in view.
    const repeat = (entries) => this.find(".repeated").classList.toggle("needed", entries.at(-1).intersectionRatio < 0.5)
    new IntersectionObserver(repeat, { rootMargin: "-48px 0px 0px", threshold: 0.5 }).observe(this.find(".verdict"))
  }

  async embed() {
    await Promise.all(this.plots.map((plot) => plot.embed()))
  }

  get showsDraft() {
    return this.frame?.putOff.length > 0
  }

  /** What the reader drags or slides follows at once. A run leaves each step time to arrive. */
  get glideTime() {
    const { player } = this.figure.controls
    if (player?.playing) return Math.min(GLIDE_TIME, 800 / player.field.per_second)
    return this.isPressed ? GLIDE_TIME : 0
  }

  get unfolded() {
    return [...this.figure.node.querySelectorAll(".foldout[open] output")].map(({ name }) => name)
  }

  /** What is on show is for an earlier state. It is dimmed unless a whole frame comes soon. */
  expectFrame() {
    this.staleTimer ??= setTimeout(() => {
      this.figure.node.toggleAttribute("data-stale", Boolean(this.frame))
      this.figure.setVerdict(null)
    }, STALE_DELAY)
  }

  /** `current` is false when the reader has already moved on from this frame's state. */
  show(frame, current) {
    const { node, controls } = this.figure
    this.frame = frame
    if (!frame.unfinished || frame.hidden.length) {
      // An unfinished frame may show a part, but it could hide the very control that is in use.
      for (const part of node.querySelectorAll("[data-part]")) {
        part.hidden = frame.hidden.includes(part.dataset.part) && (part.hidden || !frame.unfinished)
      }
    }
    const isDue = (part, name) => {
      const isPutOff = frame.putOff.includes(name)
      if (isPutOff || !frame.unfinished) part.toggleAttribute("data-put-off", isPutOff)
      return !isPutOff
    }
    for (const plot of this.plots) if (isDue(plot.node, plot.name)) plot.show(frame, current, this.glideTime)
    for (const output of node.querySelectorAll("output")) {
      const value = frame.readouts[output.name]
      if (isDue(output, output.name) && (value || !frame.unfinished)) showReadout(output, value ?? { text: "–" }, this.figure)
    }
    controls.offer(frame)
    if (frame.legend.length || !frame.unfinished) this.showLegend(frame.legend)
    if (frame.unfinished) return
    this.staleTimer = void clearTimeout(this.staleTimer)
    if (current) node.removeAttribute("data-stale")
    const [summary, notes] = [this.find(".summary"), this.find(".notes")]
    if (isDue(summary, "summary")) summary.replaceChildren(...withWholeEquations(frame.summary ?? ""))
    if (isDue(notes, "notes")) notes.replaceChildren(...frame.notes.map((note) => element("li", {}, ...withWholeEquations(note))))
  }

  showLegend(entries) {
    if (JSON.stringify(entries) === (this.legend ?? "[]")) return
    this.legend = JSON.stringify(entries)
    for (const old of this.figure.node.querySelectorAll(".legend .from-data")) old.remove()
    const entry = ([symbol, colour, label]) => element("li", { className: "from-data" }, element("b", { style: `color: ${colour}` }, symbol), label)
    this.find(".legend").prepend(...entries.map(entry))
  }

  turn() {
    for (const plot of this.plots) plot.scene?.draw()
  }

  showError(text, again) {
    const error = this.find(".error")
    error.hidden = !text
    error.textContent = this.find(".repeated").textContent = text ?? ""
    this.find(".refusal")?.remove()
    const farControl = text && this.find(`.drawer [data-field="${this.figure.lastField}"]`)
    if (farControl) farControl.closest(".drawer").open = true
    if (farControl) farControl.append(element("p", { className: "refusal" }, text))
    Object.assign(this.find(".again"), { hidden: !(text && again), onclick: again || null })
    clearTimeout(this.announcement)
    if (!text && !this.figure.touched) return
    this.announcement = setTimeout(() => {
      const [announcer, sentence] = [this.find(".announcer"), text ?? this.find(".summary").textContent]
      if (announcer.textContent !== sentence) announcer.textContent = sentence
    }, ANNOUNCE_DELAY)
  }

  showProgress(progress) {
    const [bar, words, stop] = this.find(".working").children
    words.textContent = progress?.reason ?? (progress?.total ? say(progress.waiting ? "waiting" : "computing", progress) : say("working"))
    stop.hidden = !progress?.total || Boolean(progress.reason)
    if (progress?.done) Object.assign(bar, { max: progress.total, value: progress.done })
    else bar.removeAttribute("value")
  }
}
