// Shares Bokeh's WebSocket. The page's own messages travel bare, behind the mark of websocket.py.

const MARK = ">"

/** Call this before Bokeh connects. It returns the function that sends, once Bokeh has.
 * @param {(text: string) => void} receive */
export function shareSocket(receive) {
  const { prototype } = Bokeh.require("client/connection").ClientConnection
  const leaveToBokeh = prototype._on_message
  /** @type {WebSocket} */
  let socket
  /** @param {MessageEvent} event */
  prototype._on_message = function (event) {
    socket = this.socket
    if (event.data[0] === MARK) receive(event.data.slice(1))
    else leaveToBokeh.call(this, event)
  }
  return (/** @type {string} */ text) => socket.send(MARK + text)
}
