/** @import { Replay } from "../../client/index.js" */
import { Mirror } from "../../client/index.js";
import { groundOf } from "../pack/index.js";
import { byId, setText, showScreen, showTab } from "../ui/index.js";
import { MatchViewer } from "../viewer/index.js";
import { showHealthChart } from "./health-chart.js";

/**
 * Plays a match's stored events through a mirror.
 * @param {Replay} replay
 * @param {string} self the entity to highlight
 */
export function playReplay(replay, self) {
  const { snapshot, events, pack, time: length } = replay;
  const viewer = new MatchViewer(groundOf(pack), pack);
  const mirror = new Mirror(snapshot);
  const slider = byId("slider", HTMLInputElement);
  const movePlayhead = showHealthChart(replay);
  let [time, next, playing] = [0, 0, true];

  /** @param {number} wanted */
  function seek(wanted) {
    if (wanted < time) {
      mirror.reset(snapshot);
      viewer.reset();
      next = 0;
    }
    for (time = wanted; next < events.length && events[next].time <= time; next++) {
      mirror.apply(events[next]);
      viewer.onEvent(events[next]);
    }
  }

  slider.max = `${length}`;
  slider.oninput = () => {
    playing = false;
    seek(slider.valueAsNumber);
    viewer.snapCamera();
  };
  byId("playing").onclick = () => {
    if (time === length) seek(0);
    playing = !playing;
  };
  showScreen("replay");
  showTab("log-panel");
  viewer.run((seconds) => {
    if (playing) seek(Math.min(time + seconds * Number(byId("speed", HTMLSelectElement).value), length));
    playing &&= time < length;
    slider.valueAsNumber = time;
    movePlayhead(time);
    setText(byId("playing"), playing ? "Pause" : "Play");
    setText(byId("position"), `${time.toFixed(1)} of ${length.toFixed(1)} s`);
    return { view: mirror.view(time), self };
  });
  return viewer;
}
