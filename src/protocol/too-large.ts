/** gRPC's default for a message that is received, which Crossplane and the function SDK keep. */
export const MESSAGE_BYTES = 4 * 2 ** 20;

/** gRPC's error for a message past the receiver's limit, whichever side that is. */
export function tooLarge(bytes: number, most: number): string {
  return `rpc error: code = ResourceExhausted desc = grpc: received message larger than max (${bytes} vs. ${most})`;
}
