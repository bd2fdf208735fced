import { api } from "../net/api.js";
import { mountChart } from "../postmortem/chart.js";
import { followAddress, openReplay } from "../postmortem/replay.js";
import { report } from "../postmortem/report.js";
import { offerPractice, resumeAfterReload } from "../practice/offer.js";
import { find } from "../ui/dom.js";
import { leaveFor, onSubmit } from "../ui/forms.js";
import { isSignedIn, playAs } from "../ui/identity.js";
import { showReview } from "../ui/review-box.js";

const chart = document.getElementById("chart");
if (chart) mountChart(chart);

for (const button of document.querySelectorAll("button")) {
  const { dataset } = button;
  const { replay } = dataset;
  if (replay)
    button.onclick = () => openReplay(replay, dataset.after ? Number(dataset.after) : undefined);
}

const review = document.getElementById("review");
if (review) showReview(review, { attempt: Number(review.dataset.attempt), primary: true });

const ghosts = find("#ghosts", HTMLFormElement);
onSubmit(ghosts, async (_, fields) => {
  if (!(await offerPractice(report.variant, isSignedIn()))) return;
  await playAs(fields.get("name"));
  const sender = /[?&](against=\d+)/.exec(location.search)?.[1] ?? "";
  const { attempt } = await api("POST", `/deals/${report.id}/ghost-race?${sender}`);
  await leaveFor(`/attempts/${attempt}`);
});
resumeAfterReload(ghosts);

followAddress();
