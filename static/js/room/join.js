// The page on which a student joins, by a typed code or by the key in a QR code.

import { find, randomHex } from "../helpers.js"
import { codeOf, readCode } from "./codes.js"
import { openSocket, reasonOf } from "./connection.js"
import { attend, membership } from "./member.js"
import { word } from "./page.js"

const form = find("form.join")
const input = /** @type {HTMLInputElement} */ (find("input", form))
const error = find("#join-error")

export function startJoining() {
  addEventListener("svmlab:membership", showStanding)
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault()
    join(input.value)
  }
  const url = new URL(location.href)
  const scanned = url.searchParams.get("room")
  url.searchParams.delete("room") // or Back would join again after leaving
  history.replaceState(history.state, "", url)
  if (scanned !== null) join(scanned)
  if (scanned && !membership.read()) input.value = scanned
  attend()
  showStanding()
}

function showStanding() {
  form.hidden = Boolean(membership.read())
  find(".joined").hidden = !form.hidden
}

/** @param {string} text */
function join(text) {
  const code = readCode(text)
  error.textContent = code ? "" : word("bad_code")
  if (!code) return
  const member = randomHex(16)
  if (code !== codeOf(code)) return enter(code, member)

  const submit = find("button", form)
  submit.toggleAttribute("disabled", true) // a second press would make a second member
  const socket = openSocket(code)
  socket.onopen = () => socket.send(JSON.stringify({ member }))
  socket.onmessage = ({ data }) => {
    enter(JSON.parse(data).key, member)
    socket.close()
  }
  socket.onclose = (event) => {
    submit.toggleAttribute("disabled", false)
    const reason = reasonOf(event)
    if (!membership.read()) error.textContent = word(reason === "connecting" ? "no_reply" : reason)
  }
}

/** @type {(key: string, member: string) => void} */
function enter(key, member) {
  // Scanning the same code again must not give a second vote.
  if (membership.read()?.key !== key) {
    membership.start({ key, member, votes: {}, lines: {}, followed: 0 })
  }
  find("#notice").hidden = true
  attend()
}
