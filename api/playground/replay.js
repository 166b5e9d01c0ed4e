/** @import { Replay } from "../client/index.js" */
import { Mirror } from "../client/index.js";
import { showChart } from "./chart.js";
import { byId, setText, showScreen } from "./dom.js";
import { groundOf } from "./ground.js";
import { PLAYER } from "./lineup.js";
import { Stage } from "./stage.js";
import { showTab } from "./tabs.js";

/**
 * Plays a match's stored events through a mirror.
 * @param {Replay} replay
 */
export function watch(replay) {
  const { snapshot, events, pack, time: length } = replay;
  const stage = new Stage(groundOf(pack), pack);
  const mirror = new Mirror(snapshot);
  const slider = byId("slider", HTMLInputElement);
  const markTime = showChart(replay);
  let [time, next, playing] = [0, 0, true];

  /** @param {number} wanted */
  function goTo(wanted) {
    if (wanted < time) {
      mirror.reset(snapshot);
      stage.cut();
      next = 0;
    }
    for (time = wanted; next < events.length && events[next].time <= time; next++) {
      mirror.apply(events[next]);
      stage.hear(events[next]);
    }
  }

  slider.max = `${length}`;
  slider.oninput = () => {
    playing = false;
    goTo(slider.valueAsNumber);
    stage.arena.camera.zoom = 0;
  };
  byId("playing").onclick = () => {
    if (time === length) goTo(0);
    playing = !playing;
  };
  showScreen("replay");
  showTab("log-panel");
  stage.run((seconds) => {
    if (playing) goTo(Math.min(time + seconds * Number(byId("speed", HTMLSelectElement).value), length));
    playing &&= time < length;
    slider.valueAsNumber = time;
    markTime(time);
    setText(byId("playing"), playing ? "Pause" : "Play");
    setText(byId("position"), `${time.toFixed(1)} of ${length.toFixed(1)} s`);
    return { view: mirror.view(time), self: PLAYER };
  });
  return stage;
}
