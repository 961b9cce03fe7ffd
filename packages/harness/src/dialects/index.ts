export type { HostWording } from "../calls/host-wording.ts";
