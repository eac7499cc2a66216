// Shares Bokeh's WebSocket. The page's own messages travel bare, behind the mark of websocket.py.

const MARK = ">"

/** @type {((text: string) => void)[]} */
const receivers = []
/** @type {WebSocket} */
let socket

// Modules run before Bokeh connects. A page with no figures has no Bokeh.
if (typeof Bokeh !== "undefined") {
  const { prototype } = Bokeh.require("client/connection").ClientConnection
  const leaveToBokeh = prototype._on_message
  prototype._on_message = function (event) {
    socket = this.socket
    if (event.data[0] !== MARK) leaveToBokeh.call(this, event)
    else for (const receive of receivers) receive(event.data.slice(1))
  }
}

/** Returns the function that sends, which works once Bokeh has connected.
 * @param {(text: string) => void} receive */
export function shareSocket(receive) {
  receivers.push(receive)
  return (/** @type {string} */ text) => socket.send(MARK + text)
}
