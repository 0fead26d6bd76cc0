/** SQL's operators and functions: each checks the types of its arguments and gives an expression. */
package org.legacyfmt.function;
