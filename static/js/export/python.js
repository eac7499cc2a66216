// A page's Python: one worker that answers requests, and others for its slow tasks.

import { clamp, site } from "../site.js"

/** @import { Downloads, Task } from "./types.js" */

/** @type {(downloads: Downloads, session?: object) => Worker} */
function startWorker(downloads, session) {
  const script = new Blob([downloads["worker.js"]], { type: "text/javascript" })
  const worker = new Worker(URL.createObjectURL(script), { type: "module" })
  worker.postMessage({ downloads, page: site.chapter, session })
  return worker
}

export class Python {
  /** @param {Downloads} downloads
   * @param {string[]} awaited The figures that are on screen or have asked for a frame.
   * @param {{ onReady(): void, onReply(text: string): void, onFailure(): void }} listener */
  constructor(downloads, awaited, { onReady, onReply, onFailure }) {
    const taskWorkers = clamp(navigator.hardwareConcurrency - 1 || 1, 1, 2)
    this.worker = startWorker(downloads, { language: site.exported.language, taskWorkers })
    const tasks = new TaskWorkers(downloads, (finished) => this.worker.postMessage(finished))
    // Two that start together slow each other, so one that nobody waits for yet starts second.
    const { withTasks } = site.exported.pages[site.chapter]
    const isUrgent = awaited.some((figure) => withTasks.includes(figure))
    if (isUrgent) tasks.addWorker()
    this.worker.onmessage = ({ data: { ready, reply, run, stop } }) => {
      if (ready) onReady()
      if (ready && withTasks.length && !isUrgent) tasks.addWorker()
      if (reply) onReply(reply)
      if (run) tasks.run(run)
      if (stop) tasks.stop(stop)
    }
    this.worker.onerror = () => {
      this.worker.terminate()
      tasks.end()
      onFailure()
    }
  }

  /** @param {object} message */
  send(message) {
    this.worker.postMessage({ message: JSON.stringify(message) })
  }
}

/** @typedef {{ worker: Worker, isReady?: boolean, key?: string, timer?: number }} Place */

/** Python decides how many tasks run at once. Each goes to the first worker that is free. */
class TaskWorkers {
  /** @type {Set<Place>} */
  places = new Set()
  /** @type {Task[]} */
  waiting = []

  /** @param {Downloads} downloads
   * @param {(finished: { key: string, outcome?: Uint8Array }) => void} report */
  constructor(downloads, report) {
    this.downloads = downloads
    this.report = report
  }

  /** @param {Task} task */
  run(task) {
    this.waiting.push(task)
    this.handOut()
  }

  /** Nothing but the end of its worker can interrupt Python.
   * @param {string} key */
  stop(key) {
    this.waiting = this.waiting.filter((task) => task.key !== key)
    for (const place of this.places) if (place.key === key) this.remove(place)
    if (!this.places.size) this.addWorker()
  }

  end() {
    for (const place of this.places) this.remove(place)
  }

  addWorker() {
    /** @type {Place} */
    const place = { worker: startWorker(this.downloads) }
    this.places.add(place)
    place.worker.onerror = () => this.lose(place)
    place.worker.onmessage = ({ data: { outcome } }) => {
      clearTimeout(place.timer)
      if (place.key) this.report({ key: place.key, outcome })
      Object.assign(place, { isReady: true, key: undefined })
      this.handOut()
    }
  }

  handOut() {
    const free = [...this.places].filter(({ key }) => !key)
    if (this.waiting.length > free.length) this.addWorker()
    for (const place of free.filter(({ isReady }) => isReady)) {
      const next = this.waiting.shift()
      if (!next) return
      place.key = next.key
      place.worker.postMessage({ task: next.task })
      if (next.seconds) place.timer = setTimeout(() => this.lose(place), next.seconds * 1000)
    }
  }

  /** A worker that fails to start takes a waiting task with it, or this could go on for ever.
   * @param {Place} place */
  lose(place) {
    this.remove(place)
    const key = place.key ?? this.waiting.shift()?.key
    if (key) this.report({ key })
    this.handOut()
  }

  /** @param {Place} place */
  remove(place) {
    clearTimeout(place.timer)
    place.worker.terminate()
    this.places.delete(place)
  }
}
