/** A waiting link's page notices when the link is used, or its time is up. */

import { keepFresh } from "../ui/live-parts.js";

keepFresh(3000);
