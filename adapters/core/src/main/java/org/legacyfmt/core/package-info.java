/** What every format shares: its faults, its options and what it is given when it is opened. */
package org.legacyfmt.core;
