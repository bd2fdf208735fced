import { returnWhenRaceStarts } from "../room/side-tab.js";
import { keepFresh } from "../ui/live-parts.js";
import { showNightTimes } from "../ui/night-times.js";
import "./posting.js";

const REFRESH_MS = document.querySelector("[data-waiting]") ? 4000 : 20_000;

if (document.querySelector("[data-stage]")) keepFresh(REFRESH_MS);
returnWhenRaceStarts();

const weeklyTime = document.getElementById("weekly");
if (weeklyTime instanceof HTMLFormElement) showNightTimes(weeklyTime);
