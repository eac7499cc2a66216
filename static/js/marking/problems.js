// An assignment's problems. Answers are kept under the student's ID, as the numbers follow from it.

import { find } from "../helpers.js"
import { add, load } from "../progress.js"
import { showReadout } from "../readouts.js"
import { element } from "../site.js"
import { onRecordChange } from "../standing.js"
import { tryNow } from "../tries.js"
import { Asker } from "./asking.js"

/** @import { Try } from "../types.js" */

export const identity = () => load().id.trim() || load().student.trim()

/** @type {(exercise: string, assignment: string, student?: string) => string} */
export const problemKey = (exercise, assignment, student = identity()) =>
  `${exercise}/${assignment}/${student.normalize("NFKC").trim().toLowerCase()}`

/** @type {(key: string) => Try | undefined} */
export const lastTry = (key) => load().answers[key]?.at(-1)

/** @param {string} assignment */
export function startProblems(assignment) {
  const forms = [...document.querySelectorAll("[data-problem]")]
  if (!forms.length) return
  const asker = new Asker("own-problem")
  // The problems share one figure, so they take turns.
  let queue = Promise.resolve()
  /** @param {() => Promise<void>} work */
  const inTurn = (work) => {
    queue = queue.then(work).catch(reportError)
  }
  for (const form of forms) wire(/** @type {HTMLFormElement} */ (form), assignment, asker, inTurn)
}

/** @type {(form: HTMLFormElement, assignment: string, asker: Asker,
 *   inTurn: (work: () => Promise<void>) => void) => void} */
function wire(form, assignment, asker, inTurn) {
  const exercise = form.dataset.problem ?? ""
  const [input, remark] = [find("input", form), find(".remark", form)]
  const places = [find(".ask", form), find(`[data-entry="${exercise}"] .ask`)]
  /** @type {string | undefined} The key of the numbers on show. */
  let shown
  /** @type {string | undefined} The date of the try on show. */
  let shownTry

  /** The verdict, if the answer can be read and the ID is still the same.
   * @type {(key: string, answer: string) => Promise<boolean | undefined>} */
  async function judge(key, answer) {
    if (key !== shown) return
    const kind = exercise.replace("practice.", "")
    const { frame, refused } = await asker.ask({ kind, assignment, student: identity(), answer })
    if (key !== shown) return
    remark.textContent = refused ?? frame?.readouts.remark.text
    if (!frame) return
    for (const place of places.filter((each) => !each.firstChild)) {
      showReadout(place.appendChild(element("div")), frame.readouts.ask)
    }
    return frame.readouts.readable.value ? Boolean(frame.readouts.right.value) : undefined
  }

  /** A stored verdict is never taken on trust.
   * @type {(key: string, last: Try | undefined) => Promise<void>} */
  async function restore(key, last) {
    const right = Boolean(await judge(key, last?.answer ?? ""))
    if (key !== shown) return
    if (!last) remark.textContent = ""
    else if (right !== last.right) add({ answers: { [key]: [{ ...last, right }] } })
  }

  onRecordChange(() => {
    const key = problemKey(exercise, assignment)
    const last = lastTry(key)
    input.readOnly = Boolean(last?.right)
    if (key === shown && last?.at === shownTry) return
    if (key !== shown) for (const node of [...places, remark]) node.replaceChildren()
    shown = key
    shownTry = last?.at
    input.value = last?.answer ?? ""
    find(".needs-id", form).hidden = Boolean(identity())
    if (identity()) inTurn(() => restore(key, last))
  })

  input.oninput = () => remark.replaceChildren()
  form.onsubmit = (event) => {
    event.preventDefault()
    const [key, answer] = [problemKey(exercise, assignment), input.value.trim()]
    inTurn(async () => {
      const right = await judge(key, answer)
      if (right === undefined || lastTry(key)?.right) return
      const made = tryNow(answer, right)
      shownTry = made.at
      add({ answers: { [key]: [made] } })
    })
  }
}
