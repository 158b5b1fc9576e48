// What the demo adds to SimCord's page. It relies on that page's ids and class names, so run
// `make test-browser` before raising SimCord's pin. `window.simcordPreview` is the page's status.

const LINES_ABOVE_PX = 64; // how much is shown above a change, for its heading and its author

const byId = (id) => document.getElementById(id);

/** Call `listener` with the page's status whenever the page has finished drawing something. */
function whenDrawn(listener) {
  const observer = new MutationObserver(() => {
    const status = window.simcordPreview;
    if (status.ready) listener(status);
  });
  observer.observe(byId("preview-app"), { attributeFilter: ["aria-busy"] });
  observer.observe(byId("action-status"), { childList: true });
}

/**
 * Make Enter run a command whose name is complete. SimCord's list of commands would take that key
 * for itself, and it still does if the name is half typed or the arrow keys have just been used.
 */
function runCommandsOnEnter() {
  const form = byId("channel-composer");
  let previousKey = "";

  function holdsWholeCommand(field) {
    if (field.matches(".command-chip")) return true;
    if (!field.matches("textarea") || !field.value.startsWith("/")) return false;
    const listed = [...form.querySelectorAll(".command-entry strong")].map((name) => name.textContent);
    return listed.length === 0 || listed.includes(field.value.trim().toLowerCase());
  }

  function onKey(event) {
    const choseFromList = ["ArrowUp", "ArrowDown"].includes(previousKey);
    previousKey = event.key;
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || choseFromList) return;
    if (!holdsWholeCommand(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
    form.requestSubmit();
  }

  form.addEventListener("keydown", onKey, { capture: true });
}

/**
 * Scroll to the answer to the player's own action: a new message, or else the one that they pressed.
 * SimCord follows new messages only while the conversation is scrolled to its very last pixel.
 */
function showAnswers() {
  const timeline = byId("channel-timeline");
  const message = (id) => timeline.querySelector(`[data-message-id="${id}"]`);
  let before = null;
  let textsBefore = new Map();

  /** The pieces of a message's text, without its author, its time and its buttons. */
  function texts(id) {
    const displays = [...(message(id)?.querySelectorAll(".text-display") ?? [])];
    const leaves = (node) => (node.hasChildNodes() ? [...node.childNodes].flatMap(leaves) : [node]);
    return displays.flatMap(leaves).filter((node) => node.nodeType === Node.TEXT_NODE);
  }

  /** Scroll up to the first text that an edit changed: the top of a new page, say. */
  function showChange(id) {
    const changed = texts(id).find((node, at) => node.data !== textsBefore.get(id)[at]?.data);
    if (!changed) return;
    const range = new Range();
    range.selectNode(changed);
    const hidden = timeline.getBoundingClientRect().top - range.getBoundingClientRect().top;
    if (hidden > 0) timeline.scrollTop -= hidden + LINES_ABOVE_PX;
  }

  function scrollToEnd(thenShow, block, wasTapped) {
    timeline.scrollTop = timeline.scrollHeight;
    message(thenShow)?.scrollIntoView({ block });
    if (wasTapped) showChange(thenShow); // a form's answer is a guess, at the end of its board
    // SimCord puts the view back where it last saw it, unless it hears of the change at once.
    timeline.dispatchEvent(new Event("scroll"));
  }

  whenDrawn((now) => {
    const action = now.lastAction;
    const isNewAction = action?.requestId !== before?.lastAction?.requestId;
    if (now.viewerId !== before?.viewerId) {
      scrollToEnd();
    } else if (isNewAction && action?.outcomes?.some((outcome) => outcome.kind !== "modal")) {
      const newest = now.projectedMessageIds.at(-1);
      const { messageId: pressed, controlKey } = action.target ?? {};
      if (before.projectedMessageIds.includes(newest)) scrollToEnd(pressed, "nearest", controlKey);
      else scrollToEnd(newest, "start"); // a message taller than the screen shows its top
    }
    before = now;
    textsBefore = new Map(now.projectedMessageIds.map((id) => [id, texts(id)]));
  });
}

/** Open a form in its text field, if that comes first, as Discord does. SimCord starts on Close. */
function focusFields() {
  let lastForm = null;
  whenDrawn(({ renderState: { modalHandle: form } }) => {
    if (form !== lastForm) document.querySelector(".modal-field:first-child .modal-input")?.focus();
    lastForm = form;
  });
}

/** Show SimCord's status line only when an action was turned away or the demo has stopped. */
function showTrouble() {
  const line = byId("action-status");
  new MutationObserver(() => {
    const { lastAction, pendingAction, transport } = window.simcordPreview;
    const failed = !pendingAction && lastAction && lastAction.settlement !== "settled";
    line.classList.toggle("demo-trouble", failed || ["error", "uncertain"].includes(transport.state));
  }).observe(line, { childList: true });
}

/** Add the bar that changes the player, and that leads to the channel and to that player's DMs. */
async function addBar() {
  const headers = { "X-Simcord-Capability": location.hash.slice(1) };
  const { channel, dms } = await (await fetch("/addresses", { headers })).json();
  const isHere = (address) => new URL(address).port === location.port;
  const names = Object.keys(dms);
  const asked = new URLSearchParams(location.search).get("player");
  let player = names.find((name) => isHere(dms[name]) || name === asked) ?? names[0];

  function channelAs(name) {
    const address = new URL(channel);
    address.searchParams.set("player", name);
    return address;
  }

  function link(text, address, isCurrent) {
    const element = Object.assign(document.createElement("a"), { textContent: text, href: address });
    element.ariaCurrent = String(isCurrent);
    return element;
  }

  function playerLink(name) {
    if (!isHere(channel)) return link(name, dms[name], name === player);
    const element = link(name, channelAs(name), name === player);
    element.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey) return; // the browser opens another tab
      event.preventDefault();
      player = name;
      history.replaceState(null, "", `${element.search}${element.hash}`);
      draw();
      tellSimCord(window.simcordPreview);
    });
    return element;
  }

  /** Set SimCord's own picker of viewers, which is hidden, to the player that the bar shows. */
  function tellSimCord(status) {
    const picker = byId("viewer-picker");
    const option = [...picker.options].find((each) => each.text === player);
    if (!status.ready || !option || option.value === status.viewerId) return;
    picker.value = option.value;
    picker.dispatchEvent(new Event("change"));
  }

  const players = document.createElement("nav");
  const places = document.createElement("nav");

  function draw() {
    players.replaceChildren("Play as", ...names.map(playerLink));
    places.replaceChildren(
      link("Channel", channelAs(player), isHere(channel)),
      link(`${player}'s DMs`, dms[player], !isHere(channel)),
    );
    document.title = `${player} · Codebreaker demo`;
  }

  draw();
  byId("toolbar").prepend(players, places);
  whenDrawn(tellSimCord);
  tellSimCord(window.simcordPreview);
}

runCommandsOnEnter();
showAnswers();
focusFields();
showTrouble();
await addBar();
