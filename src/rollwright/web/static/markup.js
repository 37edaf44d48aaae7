// Puts the server's HTML on the page, without disturbing what someone is in the middle of.

const sources = new WeakMap();

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const time of template.content.querySelectorAll("time")) {
    time.textContent = localTime(new Date(time.dateTime));
  }
  return [...template.content.children];
}

export function errorLine(message) {
  const line = Object.assign(document.createElement("p"), { className: "error" });
  line.setAttribute("role", "alert");
  line.textContent = message;
  return line;
}

/** Replace only the children whose HTML has changed. They are matched by id. */
export function patch(container, html) {
  const focused = container.contains(document.activeElement) && identity(document.activeElement);
  const present = new Map([...container.children].map((child) => [child.id, child]));
  const wanted = parse(html).map((fresh) => {
    const source = fresh.outerHTML;
    const old = fresh.id && present.get(fresh.id);
    if (old && sources.get(old) === source) return old;
    sources.set(fresh, source);
    if (old) carryOver(old, fresh);
    return fresh;
  });
  for (const child of [...container.children]) if (!wanted.includes(child)) child.remove();
  wanted.forEach((child, place) => {
    if (container.children[place] !== child) {
      container.insertBefore(child, container.children[place] ?? null);
    }
  });
  if (focused && !container.contains(document.activeElement)) {
    const controls = [...container.querySelectorAll("a, button, input, select, summary")];
    (controls.find((each) => identity(each) === focused) ?? container).focus({ preventScroll: true });
  }
}

/** Only what the person changed, since the rest may have changed on the server. */
function carryOver(old, fresh) {
  const parts = (root) => [root, ...root.querySelectorAll("input, select, details")];
  const counterparts = new Map(parts(fresh).map((each) => [identity(each), each]));
  for (const part of parts(old)) {
    const twin = counterparts.get(identity(part));
    if (!twin || part.type === "file") continue;
    if (part.matches("details")) {
      if (part.open !== "opened" in part.dataset) twin.open = part.open;
    } else if (part.type === "checkbox") {
      if (part.checked !== part.defaultChecked) twin.checked = part.checked;
    } else if (part.matches("select")) {
      const usual = part.querySelector("[selected]") ?? part.options[0];
      const offered = [...twin.options].some((each) => each.value === part.value);
      if (offered && part.value !== usual.value) twin.value = part.value;
    } else if (part.value !== part.defaultValue) {
      twin.value = part.value;
    }
  }
}

function identity(element) {
  const label = element.matches("details") ? element.firstElementChild : element.closest("label")?.querySelector("span");
  const { api, body, dialog } = element.dataset;
  const own = element.matches("input, select, details") ? label?.textContent : body ?? dialog ?? element.textContent;
  return [element.tagName, element.name, api, own].join("|");
}

function localTime(at) {
  const today = at.toDateString() === new Date().toDateString();
  return at.toLocaleString([], { timeStyle: "short", dateStyle: today ? undefined : "medium" });
}
