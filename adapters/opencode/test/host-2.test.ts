import { hostSuite } from "@test/hosts/suite.ts";
import { driverOf } from "./host.ts";

hostSuite("OpenCode 2", driverOf(2));
