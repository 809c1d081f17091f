import { Component, type ReactNode, Suspense } from "react";
import { Button } from "./button.tsx";
import { Notice } from "./notice.tsx";

interface BoundaryProps {
  /** Starts the sentence "… could not be shown". */
  readonly name: string;
  /** The view is tried again when this changes. */
  readonly resetKey?: unknown;
  readonly children: ReactNode;
}

interface BoundaryState {
  readonly failure?: string;
}

/** Lets a view load lazily, and fail alone. */
export class Boundary extends Component<BoundaryProps, BoundaryState> {
  override state: BoundaryState = {};

  static getDerivedStateFromError(error: unknown): BoundaryState {
    return { failure: error instanceof Error ? error.message : String(error) };
  }

  override componentDidUpdate(previous: BoundaryProps): void {
    if (this.state.failure !== undefined && previous.resetKey !== this.props.resetKey) {
      this.setState({ failure: undefined });
    }
  }

  override render(): ReactNode {
    if (this.state.failure === undefined) return <Suspense>{this.props.children}</Suspense>;
    const reload = (
      <Button size="small" onClick={() => location.reload()}>
        Reload
      </Button>
    );
    return (
      <Notice tone="bad" role="alert" actions={reload}>
        {this.props.name} could not be shown. Your files are untouched.{" "}
        <span className="muted">{this.state.failure}</span>
      </Notice>
    );
  }
}
