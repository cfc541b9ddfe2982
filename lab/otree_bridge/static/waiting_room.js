// Waits for the room to open, then asks for a place again.

const RETRY_MILLISECONDS = 1500;
const status = document.getElementById("connection");
const joinAddress = location.href;

// An address copied from here must lead to the Join button, or a link preview would take a place.
const shareable = new URL(joinAddress);
shareable.searchParams.delete("welcome_page_ok");
history.replaceState(null, "", shareable);

function connect() {
  const socket = new WebSocket(location.origin.replace(/^http/, "ws") + status.dataset.socket);
  socket.onopen = () => (status.textContent = "Connected.");
  socket.onmessage = () => location.replace(joinAddress);
  socket.onclose = () => {
    status.textContent = "Reconnecting…";
    setTimeout(connect, RETRY_MILLISECONDS);
  };
}

connect();
