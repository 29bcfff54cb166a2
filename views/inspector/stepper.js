// Runs in the browser, also on a page that cannot run its model. It only says which panel is shown and which step is
// current. Before a panel is shown it gets the event "pick", and a picker that gets "refresh" is shown anew.
{
  const STEP_KEYS = new Map([["ArrowLeft", -1], ["ArrowRight", 1]]);

  const listOf = (picker) => picker.querySelector("select");
  const sliderOf = (picker) => picker.querySelector(".steps input");
  const panelsOf = (picker) => [...picker.querySelector(".panels").children];
  const stepsOf = (element) => element.dataset.step.split(" ").map(Number);

  /** Shows the chosen panel, and marks each of its elements as `past`, `current` or `future` for the style sheet. */
  const show = (picker, step) => {
    const chosen = panelsOf(picker)[listOf(picker).selectedIndex];
    if (!chosen) return;
    chosen.dispatchEvent(new Event("pick", { bubbles: true }));
    for (const panel of panelsOf(picker)) panel.hidden = panel !== chosen;
    const slider = sliderOf(picker);
    if (!slider) return;
    slider.max = Math.max(0, chosen.dataset.steps - 1);
    slider.parentElement.hidden = slider.max === "0";
    if (step === "opening") step = chosen.querySelector("[data-opening]")?.dataset.opening ?? 0;
    // The slider keeps its value within its range.
    slider.value = step ?? slider.value;
    const now = slider.valueAsNumber;
    for (const element of chosen.querySelectorAll("[data-step]")) {
      const steps = stepsOf(element);
      element.dataset.when = steps.includes(now) ? "current" : steps[0] > now ? "future" : "past";
    }
    const position = `${now + 1} of ${Number(slider.max) + 1}`;
    picker.querySelector("output").value = position;
    slider.setAttribute("aria-valuetext", position);
    // The cards scroll by themselves, and on a phone they have room for only a few rows.
    for (const cards of chosen.querySelectorAll(".cards")) {
      const wrong = cards.querySelector(`[data-when="current"] tr.wrong`);
      cards.scrollTop = 0;
      if (wrong) {
        cards.scrollTop = wrong.getBoundingClientRect().bottom - cards.getBoundingClientRect().bottom + 12;
      }
    }
    for (const word of chosen.querySelectorAll(`th[data-when="current"], [data-when="current"] > .word`)) {
      const scroller = word.closest(".scroll");
      const beyond = word.getBoundingClientRect().right - scroller.getBoundingClientRect().right;
      scroller.scrollBy(beyond + (word.matches("th") ? 0 : scroller.clientWidth / 2), 0);
    }
  };

  /** Takes a step, and brings its node into sight unless the reader is elsewhere on the page. */
  const go = (picker, step) => {
    show(picker, step);
    const { top, bottom } = picker.getBoundingClientRect();
    if (top > innerHeight || bottom < innerHeight / 2) return;
    const nodes = picker.querySelectorAll(`.panels > :not([hidden]) .structure [data-when="current"]`);
    nodes[nodes.length - 1]?.scrollIntoView({ block: "nearest" });
  };

  /** Goes through the steps, from the first if the last is shown, until the end or until the button is pressed again. */
  const PLAY_MS = 300;
  let playing;
  const stop = () => {
    clearInterval(playing?.timer);
    playing?.button.setAttribute("aria-pressed", "false");
    playing = undefined;
  };
  const play = (button) => {
    const picker = button.closest(".picker");
    const slider = sliderOf(picker);
    if (slider.value === slider.max) show(picker, 0);
    button.setAttribute("aria-pressed", "true");
    const timer = setInterval(() => {
      show(picker, slider.valueAsNumber + 1);
      if (slider.value === slider.max) stop();
    }, PLAY_MS);
    playing = { button, timer };
  };

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".picker [data-play]");
    const wasPlaying = playing?.button === button;
    stop();
    if (button && !wasPlaying) play(button);
  });

  /**
   * Picks the example that the address names. A section's own link leaves the choice alone, and has the browser's history
   * remember it, so that Back returns to it.
   */
  const followAddress = () => {
    const pickers = [...document.querySelectorAll(".picker[data-link]")];
    for (const picker of pickers) {
      const list = listOf(picker);
      const indexOf = (link) => [...list.options].findIndex(({ value }) => value === link);
      const named = indexOf(location.hash.slice(1));
      const wanted = named >= 0 || !history.state
        ? named
        : Math.max(0, indexOf(history.state[picker.dataset.link]));
      if (wanted < 0 || wanted === list.selectedIndex) continue;
      list.selectedIndex = wanted;
      show(picker, "opening");
    }
    if (history.state) return;
    history.replaceState(
      Object.fromEntries(pickers.map((picker) => [picker.dataset.link, listOf(picker).value])),
      "",
    );
  };

  document.addEventListener("change", ({ target }) => {
    if (!target.matches(".picker select")) return;
    const picker = target.closest(".picker");
    show(picker, "opening");
    if (picker.dataset.link) history.pushState(null, "", `#${target.value}`);
  });

  document.addEventListener("input", ({ target }) => {
    if (target.matches(".steps input")) go(target.closest(".picker"));
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".picker :is([data-by], [data-go], button[data-step])");
    if (!button) return;
    const picker = button.closest(".picker");
    const now = sliderOf(picker).valueAsNumber;
    const { by, go: to } = button.dataset;
    if (by || to) go(picker, by ? now + Number(by) : Number(to));
    else show(picker, stepsOf(button).find((step) => step > now) ?? stepsOf(button)[0]);
  });

  document.addEventListener("keydown", (event) => {
    const { target, altKey, metaKey, ctrlKey, shiftKey, defaultPrevented } = event;
    const by = STEP_KEYS.get(event.key);
    if (!by || altKey || metaKey || ctrlKey || shiftKey || defaultPrevented) return;
    const picker = [...document.querySelectorAll(".picker[data-link]")].find((each) => each.offsetParent);
    if (
      !picker || target.matches("input, textarea") || target.matches("select") && target !== listOf(picker)
    ) {
      return;
    }
    // A wide chart or table that has the focus scrolls as well.
    if (!target.matches(".scroll")) event.preventDefault();
    go(picker, sliderOf(picker).valueAsNumber + by);
  });

  document.addEventListener("refresh", ({ target, detail }) => show(target, detail?.step));
  addEventListener("hashchange", followAddress);
  addEventListener("pageshow", () => {
    for (const picker of document.querySelectorAll(".picker")) show(picker);
  });
  for (const picker of document.querySelectorAll(".picker")) show(picker, "opening");
  followAddress();
}
