// Requests to a figure that has no plots, no link and no memory in this browser.

import { Channel } from "../channel.js"
import { find } from "../helpers.js"
import { site } from "../site.js"
import { takeDownload } from "../transfers.js"

/** @import { State } from "../types.js" */
/** @typedef {{ readouts: Record<string, any>, summary: string | null, error: string | null }} Frame */
/** @typedef {{ serial: number, status: string, frame: Frame | null, missingFile?: string,
 *   queuedFile?: string, progress?: { reason?: string }, refused?: string, retry?: boolean,
 *   download?: [string, string] }} Reply */

Object.assign(site.words, JSON.parse(find("#own-words").textContent))

/** A new request takes the place of one that is still open, whose promise then never settles. */
export class Asker {
  serial = 0
  isWaiting = false
  /** @type {(reply: Reply) => void} */
  receive = () => {}

  /** @param {string} figure */
  constructor(figure) {
    this.figure = figure
    this.channel = new Channel(new Map([[figure, this]]), () => {})
  }

  /** @type {(state: State, action?: string | null, onBusy?: (reply: Reply) => void) => Promise<Reply>} */
  ask(state, action = null, onBusy = () => {}) {
    const { figure } = this
    const serial = ++this.serial
    const states = { [figure]: { ...state, language: document.documentElement.lang.slice(0, 2) } }
    const send = () =>
      serial === this.serial && this.channel.send({ figure, serial, states, action })
    this.isWaiting = true
    send()
    return new Promise((resolve) => {
      this.receive = (reply) => {
        if (!reply.status || reply.serial === serial) takeDownload(this.channel, reply)
        if (reply.serial !== serial) return
        if (reply.retry) return void setTimeout(send, 1000 + 3000 * Math.random())
        if (reply.status === "busy") return onBusy(reply)
        this.isWaiting = false
        resolve(reply)
      }
    })
  }
}
