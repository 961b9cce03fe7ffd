import { hostSuite } from "@test/hosts/suite.ts";
import { driverOf } from "./host.ts";

hostSuite("OpenCode 1", driverOf(1));
