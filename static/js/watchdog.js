// A frozen server keeps the connection open and says nothing, so it has to be asked.

const ASK_AFTER = 2
const WARN_AFTER = 5

export class Watchdog {
  /** Counted in ticks, not by the clock, which runs on while a laptop sleeps. */
  silentSeconds = 0

  /** @param {() => boolean} isWaiting @param {() => void} ping */
  constructor(isWaiting, ping) {
    setInterval(() => {
      this.silentSeconds = isWaiting() ? this.silentSeconds + 1 : 0
      if (this.silentSeconds === ASK_AFTER) ping()
      this.show()
    }, 1000)
  }

  heard() {
    this.silentSeconds = 0
    this.show()
  }

  show() {
    document.getElementById("silent")?.toggleAttribute("hidden", this.silentSeconds < WARN_AFTER)
  }
}
