/**
 * SQL's operators: each checks the types of its operands and gives an expression. The sub-packages hold the functions.
 */
package org.legacyfmt.function;
