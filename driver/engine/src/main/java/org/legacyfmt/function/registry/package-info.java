/** How a function is described, and how a call finds its overload and gets a kernel. */
package org.legacyfmt.function.registry;
