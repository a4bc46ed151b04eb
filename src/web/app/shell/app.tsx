import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Finding } from "../../../rules/types.ts";
import type { PageData } from "../../data.ts";
import { CompareView } from "../compare/compare-view.tsx";
import { ExportView } from "../export/export-view.tsx";
import { FindingsView } from "../findings/findings-view.tsx";
import { namingOf } from "../model/command.ts";
import { PageSession } from "../model/session.ts";
import { withInputs } from "../model/workspace.ts";
import { PackView } from "../pack/pack-view.tsx";
import { Link } from "../parts/buttons.tsx";
import { Empty } from "../parts/empty.tsx";
import { FailureProblem } from "../parts/problem.tsx";
import { ReplayView } from "../replay/replay-view.tsx";
import { RolesView } from "../roles/roles-view.tsx";
import { InstructionsPanel } from "../tool/instructions-panel.tsx";
import { ToolPanel } from "../tool/tool-panel.tsx";
import { useAddTools } from "./add-tools.tsx";
import { Controls } from "./controls.tsx";
import { ErrorBoundary } from "./error-boundary.tsx";
import { Header } from "./header.tsx";
import { type Page, PageContext, usePage } from "./page.ts";
import { useRoute, type View, VIEWS } from "./route.ts";
import { SourceList } from "./source-list.tsx";
import { useStore } from "./state.ts";

const CONTENT = {
  roles: RolesView,
  pack: PackView,
  findings: FindingsView,
  export: ExportView,
  replay: ReplayView,
  compare: CompareView,
};

export function App({ data }: { data: PageData }): VNode {
  const store = useStore(data);
  const { workspace } = store;
  const views = (Object.keys(VIEWS) as View[]).filter((view) => view !== "roles" || data.project);
  const first = data.comparison ? "compare" : data.replays && data.command ? "replay" : views[0];
  const { view, panel, setPanel } = useRoute(views, first);
  const [marked, setMarked] = useState<Finding>();
  const [addOverlay, onAdd] = useAddTools((inputs) => {
    // Here, and not in the change, so that bad input throws at once.
    const next = withInputs(workspace, inputs);
    store.change(() => next);
  });

  const { active, choices } = workspace;
  const session = useMemo(() => new PageSession(active, choices), [active]);
  const run = useMemo(() => session.analyze(choices), [session, choices]);
  const page: Page = {
    ...store,
    data,
    run,
    naming: useMemo(() => namingOf(workspace), [active]),
    choose: (change, field) =>
      store.change((now) => ({ ...now, choices: { ...now.choices, ...change } }), field),
    toggle: (row) => page.choose(session.toggled(choices, row)),
    open(id, finding): void {
      setMarked(finding);
      setPanel(id);
    },
    onAdd,
  };
  const openRow = run.rows.find(({ id }) => id === panel);
  const openServer = active.find(({ file }) => file === panel);
  const lacksTools = active.length === 0 && ["pack", "findings", "export"].includes(view);
  const Content = lacksTools ? NoTools : CONTENT[view];
  return (
    <PageContext.Provider value={page}>
      <div class={`app showing-${view}`}>
        <Header views={views} view={view} />
        <aside class="sidebar" aria-label="Tool lists and choices">
          <SourceList />
          <Controls />
        </aside>
        <main tabIndex={-1}>
          <h1 class="for-readers">{VIEWS[view]}</h1>
          {data.failures?.map((failure) => <FailureProblem key={failure.server} {...failure} />)}
          <ErrorBoundary key={view}>
            <Content />
          </ErrorBoundary>
          <Footer />
        </main>
        <ErrorBoundary key={panel}>
          {openRow && <ToolPanel row={openRow} marked={marked} />}
          {openServer && <InstructionsPanel source={openServer} marked={marked} />}
        </ErrorBoundary>
        {addOverlay}
      </div>
    </PageContext.Provider>
  );
}

function NoTools(): VNode {
  const { workspace, onAdd } = usePage();
  return (
    <Empty title="No tools to look at" onAdd={onAdd}>
      Paste or drop a manifest, the MCP Inspector's output or a pack anywhere on this page
      {workspace.sources.length > 0 && ", or tick one of the tool lists"}.
    </Empty>
  );
}

/** What the browser stores, and the way to clear it. */
function Footer(): VNode {
  const page = usePage();
  return (
    <p class="hint storage">
      {page.isStored
        ? "Your choices and added lists are stored in this tab until you close it, and past comparisons in this browser. "
        : "The browser has no room for your work, or refuses to store it: a reload would lose it. "}
      <Link onClick={page.clear}>Clear it all and start again</Link>
    </p>
  );
}
