export * from "./generated/run_function_pb.ts";
