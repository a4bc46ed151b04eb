import type { VNode } from "preact";
import { capitalised } from "../../../manifest/text.ts";
import { count } from "../../../report/layout.ts";
import { type Profile, PROFILES } from "../../../select/types.ts";
import { optionsInForce } from "../model/session.ts";
import { Card } from "../parts/card.tsx";
import { Check } from "../parts/fields.tsx";
import { NameList } from "../parts/names.tsx";
import { Scroller, Table } from "../parts/table.tsx";
import { usePage } from "../shell/page.ts";

const HEADINGS = ["Profile", "Tools:", "Tokens:", "High risk:", "Against this pack"];

export function Profiles(): VNode {
  return (
    <Card title="What each profile would keep">
      <Scroller label="Profiles">
        <Table look="profiles" headings={HEADINGS}>
          {PROFILES.map((profile) => <ProfileRow key={profile} profile={profile} />)}
        </Table>
      </Scroller>
    </Card>
  );
}

function ProfileRow({ profile }: { profile: Profile }): VNode {
  const { run, choose } = usePage();
  const outcomes = run.servers.map(({ analysis }) => analysis.profiles[PROFILES.indexOf(profile)]);
  const names = new Set(outcomes.flatMap(({ tools }) => tools));
  const kept = new Set(run.rows.filter(({ selected }) => selected).map(({ name }) => name));
  const differences = Object.entries({
    adds: names.difference(kept),
    drops: kept.difference(names),
  })
    .filter(([, { size }]) => size > 0);
  const isChosen = profile === optionsInForce(run).profile;
  return (
    <tr>
      <th scope="row">
        <Check group="profile" checked={isChosen} onChange={() => choose({ profile })}>
          {capitalised(profile)}
        </Check>
      </th>
      {(["selectedCount", "selectedTokens", "highRiskCount"] as const).map((figure) => (
        <td key={figure} class="figure">
          {count(outcomes.reduce((sum, outcome) =>
            sum + outcome[figure], 0))}
        </td>
      ))}
      <td class="muted">
        {differences.length === 0 && "the same"}
        {differences.map(([verb, names]) => (
          <p key={verb}>
            {verb} <NameList names={[...names]} max={3} />
          </p>
        ))}
      </td>
    </tr>
  );
}
