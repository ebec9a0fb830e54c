// The taps that wait to be sent, and the notices of those that were refused. Both outlast a reload.
//
// Each has a key of its own in the browser's storage, so two tabs never write over each other's.
// Both may send the same tap: the server counts its id once.
function store(prefix) {
  return {
    prefix,
    put: (item) => localStorage.setItem(prefix + item.id, JSON.stringify(item)),
    has: (item) => localStorage.getItem(prefix + item.id) !== null,
    remove: (item) => localStorage.removeItem(prefix + item.id),
    all() {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
      const items = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
      return items.sort((one, other) => one.order - other.order);
    },
  };
}

const campaign = page().dataset.table; // its address
const outbox = store(`tap:${campaign}`);
const refusals = store("refused:");

let saved = []; // taps that have counted, but that the page does not show yet

const waitingMove = () => outbox.all().find((tap) => tap.isMove);
const nextOrder = (items) => (items.at(-1)?.order ?? 0) + 1;

// `crypto.randomUUID` needs HTTPS, which a laptop on the Wi-Fi lacks.
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function keep(tap) {
  outbox.put({ id: newId(), order: nextOrder(outbox.all()), ...tap });
  showTaps();
  sendAll();
}

function refuse({ id = newId(), name }, reason) {
  refusals.put({ id, order: nextOrder(refusals.all()), campaign, name, reason });
  announce(`Not saved: ${name}. ${reason}`);
  showNotices();
}

function showTaps() {
  if (isTable()) draw();
  showNotices();
}

// Another tab has made a tap, had its answer, or dismissed a notice.
addEventListener("storage", ({ key, oldValue, newValue }) => {
  if (key?.startsWith(outbox.prefix)) {
    if (newValue) {
      sendAll();
    } else {
      saved.push(JSON.parse(oldValue));
      silences = 0;
      version += 1;
      checkPage();
    }
  }
  showTaps();
});
