import { keepFresh } from "../ui/live-parts.js";
import "./posting.js";

const REFRESH_MS = 20_000;

if (document.querySelector("[data-stage]")) keepFresh(REFRESH_MS);
