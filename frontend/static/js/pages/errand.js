/** For the pages that a room links to. */

import { returnWhenRaceStarts } from "../room/errand.js";

returnWhenRaceStarts();
