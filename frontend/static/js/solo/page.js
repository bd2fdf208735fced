/** What the server wrote into the table's page, and the sign-in that comes before a deal. */

import { ensurePlayer } from "../net/api.js";
import { keepRules } from "../rules/load.js";
import { pageData } from "../ui/dom.js";

/** @type {{variant: string, cards: number, seed: string | null, attempt: number | null, over: boolean, oneTry: boolean, signedIn: boolean, baseUrl: string}} */
export const page = pageData("game");
export const signedIn = page.signedIn || ensurePlayer();

keepRules(pageData("variant-rules"));
