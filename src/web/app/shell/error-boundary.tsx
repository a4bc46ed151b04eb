import type { ComponentChildren, VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Problem } from "../parts/problem.tsx";

/** Keeps a fault in one view from taking the page, and the user's work, with it. */
export function ErrorBoundary({ children }: { children: ComponentChildren }): VNode {
  const [fault] = useErrorBoundary((error) => console.error(error));
  if (!fault) return <>{children}</>;
  return (
    <Problem
      cause={`This view could not be drawn: ${fault}`}
      remedy="Your tool lists and choices are still here. Open another view, and please report this"
    />
  );
}
