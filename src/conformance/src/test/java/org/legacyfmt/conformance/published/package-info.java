/** Suites that others wrote, checked against the answers that they publish. */
package org.legacyfmt.conformance.published;
