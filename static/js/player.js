// The play buttons of a Step field. The next step is asked for only once the last one is drawn.

import { calm } from "./helpers.js"
import { say } from "./site.js"

export class Player {
  constructor(node, name, figure) {
    Object.assign(this, { name, figure, field: figure.fields.get(name) })
    this.playButton = node.querySelector("[data-play=play]")
    const moves = {
      rewind: () => this.jump(0),
      play: () => (this.playing ? this.stopHere() : this.play()),
      forward: () => this.jump(this.step + 1),
      finish: () => this.jump(this.last),
    }
    for (const button of node.querySelectorAll("[data-play]")) button.onclick = moves[button.dataset.play]
    node.addEventListener("input", () => this.pause())
  }

  get last() {
    return this.figure.view.frame?.lastStep ?? this.field.bounds[1]
  }

  get step() {
    return Math.min(this.figure.state[this.name], this.last)
  }

  go(step) {
    this.movedAt = performance.now()
    // The end is stored as the field's bound, so that it is still the end if the run grows.
    this.figure.set({ [this.name]: step && step >= this.last ? this.field.bounds[1] : step }, this.playing || undefined)
  }

  jump(step) {
    this.pause()
    this.go(step)
  }

  play() {
    if (!this.last) return
    this.playing = {} // a whole run is one step to undo
    this.playButton.textContent = say("pause")
    this.go(this.step < this.last ? this.step + 1 : 0)
  }

  pause() {
    clearTimeout(this.timer)
    this.playing = false
    this.playButton.textContent = say("play")
  }

  stopHere() {
    this.pause()
    dispatchEvent(new Event("svmlab:rest"))
  }

  frameDone(succeeded) {
    if (!this.playing) return
    if (!succeeded || this.step >= this.last) return this.pause()
    // With reduced motion the picture changes once a second, and jumps further to keep the pace.
    const stride = calm.matches ? Math.ceil(this.field.per_second) : 1
    const wait = (1000 * stride) / this.field.per_second - (performance.now() - this.movedAt)
    clearTimeout(this.timer)
    this.timer = setTimeout(() => this.go(this.step + stride), wait)
  }
}
