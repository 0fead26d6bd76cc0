package org.legacyfmt.sqlite1.typing;

import static org.legacyfmt.core.type.DataType.MAX_DECIMAL_PRECISION;

import java.math.BigInteger;
import org.legacyfmt.core.type.DataType;
import org.legacyfmt.core.type.Kind;
import org.legacyfmt.sqlite1.storage.RecordRows;

/** Looks at every value of a column, to learn whether it converts to the declared type without loss. Thread-safe. */
final class TypeInference {
    private static final int MOST_LONG_DIGITS = 19;
    private static final ColumnType MISFIT =
            new ColumnType(DataType.VARCHAR, true, "Read as text: a stored value does not fit the declared type");

    private final DeclaredType declared;
    private final NumberText number = new NumberText();
    private final DateText date = new DateText();
    private boolean fits = true;
    private boolean spelledAsPrinted = true;
    private int wholeDigits;
    private int fractionDigits;
    /** The bits that the integers need, besides the sign. */
    private int bits;

    TypeInference(DeclaredType declared) {
        this.declared = declared;
    }

    /** Whether more values could change the result. */
    synchronized boolean isOpen() {
        return fits && declared.kind() != Kind.VARCHAR;
    }

    void add(RecordRows rows, int column, int first, int end) {
        if (isOpen()) {
            TypeInference slice = new TypeInference(declared);
            slice.read(rows, column, first, end);
            merge(slice);
        }
    }

    private synchronized void merge(TypeInference other) {
        spelledAsPrinted &= other.spelledAsPrinted;
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        fractionDigits = Math.max(fractionDigits, other.fractionDigits);
        bits = Math.max(bits, other.bits);
        fits &= other.fits && (declared.kind() != Kind.DECIMAL || decimalsFit());
    }

    private void read(RecordRows rows, int column, int first, int end) {
        byte[] bytes = rows.bytes();
        for (int row = first; row < end && fits; row++) {
            int start = rows.valueStart(row, column);
            if (start != RecordRows.NULL && bytes[start] != 0) {
                fits = switch (declared.kind()) {
                    case DOUBLE -> number.parse(bytes, start) && number.survivesAsDouble();
                    case DECIMAL -> number.parse(bytes, start) && addDecimal();
                    case DATE, TIMESTAMP -> date.parse(bytes, start) && addDate();
                    default -> number.parse(bytes, start) && addInteger();
                };
            }
        }
    }

    synchronized ColumnType result() {
        if (!fits) {
            return MISFIT;
        }
        return switch (declared.kind()) {
            case VARCHAR -> ColumnType.TEXT;
            case DOUBLE -> new ColumnType(DataType.DOUBLE, false, "");
            case DECIMAL -> new ColumnType(decimalType(), false, "");
            case DATE -> new ColumnType(DataType.DATE, spelledAsPrinted, "");
            case TIMESTAMP -> new ColumnType(DataType.timestamp(fractionDigits), false, "");
            default -> new ColumnType(integerType(), spelledAsPrinted, "");
        };
    }

    private boolean addInteger() {
        if (number.fractionDigits() > 0 || number.wholeDigits() > MOST_LONG_DIGITS) {
            return false;
        }
        spelledAsPrinted &= number.isPlainInteger();
        if (number.isSmall(0)) {
            long value = number.units(0);
            bits = Math.max(bits, Long.SIZE - Long.numberOfLeadingZeros(value < 0 ? ~value : value));
        } else {
            BigInteger value = number.toBigDecimal().toBigIntegerExact();
            bits = Math.max(bits, value.bitLength());
        }
        return bits < Long.SIZE;
    }

    private boolean addDecimal() {
        wholeDigits = Math.max(wholeDigits, number.wholeDigits());
        fractionDigits = Math.max(fractionDigits, number.fractionDigits());
        return decimalsFit();
    }

    private boolean decimalsFit() {
        return fractionDigits <= decimalScale() && wholeDigits + decimalScale() <= MAX_DECIMAL_PRECISION;
    }

    private boolean addDate() {
        spelledAsPrinted &= date.isDateOnly();
        fractionDigits = Math.max(fractionDigits, date.fractionDigits());
        return declared.kind() == Kind.TIMESTAMP || date.isMidnight();
    }

    private int decimalScale() {
        return declared.precision() == 0 ? fractionDigits : declared.scale();
    }

    private DataType decimalType() {
        int needed = Math.max(1, wholeDigits + decimalScale());
        return DataType.decimal(Math.max(declared.precision(), needed), decimalScale());
    }

    /** The declared width, or a greater one where the values need it. */
    private DataType integerType() {
        Kind kind = declared.kind();
        if (kind == Kind.BIGINT || bits >= Integer.SIZE) {
            return DataType.BIGINT;
        }
        if (kind == Kind.INTEGER || bits >= Short.SIZE) {
            return DataType.INTEGER;
        }
        return kind == Kind.SMALLINT || bits >= Byte.SIZE ? DataType.SMALLINT : DataType.TINYINT;
    }
}
