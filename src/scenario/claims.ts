import { xrNameOfClaim, xrOfClaim } from "../kube/claim.ts";
import { groupOf, identityOf } from "../kube/identity.ts";
import { type JsonObject, stringAt } from "../kube/json.ts";
import type { SourceDocument } from "../kube/source.ts";
import { typeOf } from "./objects.ts";
import { withoutBookkeeping } from "./server-fields.ts";

/** The kind of XR for each `Kind.group` of claim. Only an XRD can tell that a kind is a claim. */
export type ClaimKinds = ReadonlyMap<string, string>;

export function claimKinds(xrds: readonly SourceDocument[]): ClaimKinds {
  return new Map(
    xrds.flatMap(({ object }) => {
      const [claim, kind] = ["claimNames", "names"].map((key) => stringAt(object, "spec", key, "kind"));
      return claim && kind ? [[`${claim}.${stringAt(object, "spec", "group")}`, kind]] : [];
    }),
  );
}

/** The `Kind.group` of the XR that an object is, or is a claim of. */
export function compositeType({ object }: SourceDocument, claims: ClaimKinds): string {
  const kind = claims.get(typeOf(object));
  return kind === undefined ? typeOf(object) : `${kind}.${groupOf(identityOf(object).apiVersion)}`;
}

/** The XR of a claim. Its locator is the claim's, whose fields it has. */
interface ClaimedXr extends SourceDocument {
  readonly claim: JsonObject;
}

/** The claim that one of a scenario's XRs was made from. */
export function claimBehind(xr: SourceDocument | ClaimedXr): JsonObject | undefined {
  return "claim" in xr ? xr.claim : undefined;
}

/** Finds the XR that each claim asks for. */
export class Claims {
  private readonly kinds: ClaimKinds;

  constructor(kinds: ClaimKinds) {
    this.kinds = kinds;
  }

  /** Any document that is not a claim comes back as it is. */
  toXr(document: SourceDocument): SourceDocument | ClaimedXr {
    const kind = this.kinds.get(typeOf(document.object));
    if (kind === undefined) return document;
    const claim = withoutBookkeeping(document.object);
    const object = xrOfClaim(claim, { apiVersion: identityOf(claim).apiVersion, kind, name: xrNameOfClaim(claim) });
    return { ...document, object, claim };
  }
}
