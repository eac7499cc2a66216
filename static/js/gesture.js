// A gesture lasts while a slider or a plot is held, by a pointer or by a key that repeats.
// It is one step to undo, and only the state in which it ends is judged.

const SURFACES = "figure .plot, figure input"
const MOVING_KEYS = /^(Arrow|Page)/

/** @type {import("./types.js").Step | null} */
let gesture = null

export const inGesture = () => gesture !== null

/** The step that a change made now belongs to. */
export const currentStep = () => gesture ?? {}

/** @param {Event} event */
function begin({ target }) {
  if (target instanceof Element && target.closest(SURFACES)) gesture ??= {}
}

function end() {
  if (!gesture) return
  gesture = null
  dispatchEvent(new Event("svmlab:rest"))
}

let pointerIsDown = false

/** @param {PointerEvent} event */
function press(event) {
  const isDragged = event.target instanceof Element && event.target.closest(".plot, [type=range]")
  if (event.button || !isDragged) return
  pointerIsDown = true
  begin(event)
}

function release() {
  pointerIsDown = false
  end()
}

addEventListener("pointerdown", press, true)
addEventListener("pointerup", release)
// The browser took the touch over to scroll, but a slider has already jumped to the finger.
addEventListener("pointercancel", () => {
  if (pointerIsDown) dispatchEvent(new CustomEvent("svmlab:cancel", { detail: gesture }))
  release()
})
// The window may have missed the release.
addEventListener("pointermove", (event) => pointerIsDown && !event.buttons && release(), true)
addEventListener("blur", release)
addEventListener("keydown", (event) => MOVING_KEYS.test(event.key) && begin(event), true)
addEventListener("keyup", (event) => MOVING_KEYS.test(event.key) && !pointerIsDown && end())
