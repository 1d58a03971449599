"""Small exports of each instrument, written from its layout. Each holds `y` over `X_NM`."""

import struct

import numpy as np

X_NM = np.arange(400.0, 701, 20)
COUNTS = 20_000 + 10 * X_NM


def rows(*columns, separator="\t"):
    lines = (separator.join(f"{value:.4f}" for value in row) for row in zip(*columns, strict=True))
    return "\n".join(lines) + "\n"


def joined(values, separator):
    return separator.join(f"{value:.4f}" for value in values)


def foss(y, samples=(("Té 1", 0, 12.5),), spacing=1):
    """Each sample is a name, whether it was deleted, and its protein. There are two segments."""
    deleted = sum(flag for _, flag, _ in samples)
    content = bytearray(896)
    struct.pack_into("<5H", content, 0, 2, len(samples) - deleted, deleted, len(y), 2)
    struct.pack_into("<4H", content, 160, 2, 6, len(y) - 6, 999)
    struct.pack_into("<H3f16x2f", content, 202, spacing, X_NM[0], X_NM[6], 999, 20, 20)
    struct.pack_into("16s16s", content, 384, b"Protein", b"Ash")
    for name, flag, protein in samples:
        content += struct.pack("<13s2xB240x", name.encode("cp1252"), flag)
        content += struct.pack("128sf124x", y.astype("<f4").tobytes(), protein)
    return bytes(content) + bytes(16 * len(samples))


def asd(y, version=b"as7", data_type=1, white_taken=0xFFFF):
    content = bytearray(version.ljust(484, b"\0"))
    code, dtype = (0, "<f4") if version == b"ASD" else (2, "<f8")
    struct.pack_into("<B4xffB4xH", content, 186, data_type, 400, 20, code, len(y))
    if version == b"ASD":
        return bytes(content) + y.astype(dtype).tobytes()
    reference = struct.pack("<H16xH5s", white_taken, 5, b"panel") + COUNTS.tobytes()
    return bytes(content) + (y * COUNTS).tobytes() + reference


def nircal(y, mode="Reflectance"):
    def strings(*texts):
        return b"".join(b"%d/%s\n" % (len(text), text.encode("cp1252")) for text in texts)

    def listed(*texts):
        return b"%d Values\n%s77\n" % (len(texts), strings(*texts))

    def array(values):
        return b"%d Values\nbegin\n%s\nend\n77\n" % (len(values), np.array(values, "<f8").tobytes())

    def selection(unit, title, values, names):
        marks = array(np.zeros(len(values)))
        return strings(unit, title, "1", "0") + marks + array(values) + listed(*names)

    def record(values):
        content = strings("id", "two\n3 Values\nlines", "1/cm", mode) + listed("Gain", "3")
        content += listed("N", "S", "S", "Ash") + array(values) + array([9] * 4) + listed(*"abcd")
        return (
            content + array([9] * 4) + listed("%", "ppm", "ppm", "") + listed(*[""] * 4) + array(y)
        )

    return (
        b"NIRCAL Project File Version 2.23\n"
        + selection("Spectra", "Spectra Selection", [1, 2], ["Añil", "Añil"])
        + selection("1/cm", "Wavelength Selection", X_NM, [f"{x:g}" for x in X_NM])
        + record([2.5, 30, 31, 0]) * 2
        + selection("1/cm", "All Wavelengths", X_NM, [])
    )


def nirscan(y):
    return (
        "***Scan Config Information***,,,,,,,***Reference Scan Information***\n"
        "Scan Config Name:,Hadamard 1,,,,,,Scan Config Name:,Factory\nHumidity (%):,24.85\n"
        "Digital Resolution:,10,6,,,,,Digital Resolution:,228\n***Scan Data***\n"
        "Wavelength (nm),Absorbance (AU),Reference Signal (unitless),Sample Signal (unitless)\n"
        + rows(X_NM, y, COUNTS, COUNTS, separator=",")
    )


def nirscan_jdx(y, quantity="reflectance"):
    return (
        "##TITLE=leaf\n##Scan Config Name:,Column 1,,\n##Digital Resolution:,16,,\n"
        f"##XUNITS=wavelength(nm)\n##YUNITS={quantity}\n##PEAK TABLE= X+(Y..Y)\n"
        + rows(X_NM, y, separator=",")
    )


def proximate(y, axis="0\t15\t0;20;380"):
    points = "\t".join(f"#{point}" for point in range(1, len(y) + 1))
    values = joined(y, "\t")
    return (
        f"ROW\tCheck\tID\tNote\tMoisture\tFat\tAsh\t#X1\t#X2\t#X3\t{points}\n"
        f'1\tTrue\tA\t5" cup\t9.5\t0\t-\t{axis}\t{values}\n'
    )


def scio(y):
    runs = ("spectrum", "wr_raw", "sample_raw")
    headings = ",".join(f"{run}_{nm - 400:g} + 400" for run in runs for nm in X_NM)
    return (
        f"name,Tea\nnum_records,1\nnum_wavelengths,16\nid,sample_id,Garden,{headings}\n"
        f"int,unicode,unicode{',float' * 48}\n"
        f'1,a,"Li, east",{joined([*y, *COUNTS, *COUNTS], ",")}\n'
    )


def qtx(y):
    return (
        f"[STANDARD_DATA 0]\nSTD_NAME=Leaf\nSTD_R={joined(y[:9], ', ')},\n{joined(y[9:], ', ')}\n"
        "STD_REFLPOINTS=16,\nSTD_REFLINTERVAL=20,\nSTD_VIEWING=LAV SCE UV Inc,\nSTD_REFLLOW=400,\n"
    )


def avantes(y, result="Absorbance"):
    return (
        "reflectance of leaves\nData measured with spectrometer name: 1U1\n"
        f"Wave   ;Dark     ;Ref   ;Sample   ;{result}\n[nm]   ;[counts] ;[counts] ;[counts] ;\n\n"
        + rows(X_NM, COUNTS, COUNTS, COUNTS, y, separator=";")
    )


def oceanview(y):
    return (
        "节点 leaf 的数据\n\nSpectrometer: NQ51\nXAxis mode: Wavelengths\n"
        f"Number of Pixels in Spectrum: 16\n>>>>>Begin Spectral Data<<<<<\n{rows(X_NM, y)}"
    )


def jaz(y):
    return (
        "Jaz Data File\n>>>>>Begin Processed Spectral Data<<<<<\nW\tD\tR\tS\tP\n"
        f"{rows(X_NM, COUNTS, COUNTS, COUNTS, y)}>>>>>End Processed Spectral Data<<<<<\n"
    )


def sed(y):
    return (
        "Comment: 50 % shade\nChannels: 16\nColumns [4]:\nData:\n"
        f"Wvl\tRad. (Ref.)\tRad. (Target)\tReflect. [1.0]\n{rows(X_NM, COUNTS, COUNTS, y)}"
    )


def svc(y, x=X_NM):
    return (
        "/*** Spectra Vista SIG Data ***/\ninstrument= HI: 1152050 (HR-1024i)\n"
        f"units= Radiance, Radiance\ndata= \n{rows(x, x, x, y, separator='  ')}"
    )


def shimadzu(y):
    return f"##TITLE=Transmittance study\n##XUNITS=NANOMETERS\n##YUNITS=Abs\n{rows(X_NM, y)}"


def bomem(y):
    return f"## Bomem\n## Resolution: 8 cm-1\n\n##\n{rows(X_NM, y, separator=', ')}"


def jasco(y):
    return (
        "TITLE,\nDATA TYPE,\nORIGIN,JASCO\nXUNITS,NANOMETERS\nYUNITS,%R\nNPOINTS,      16\n"
        f"XYDATA\n{rows(X_NM, y, separator=',')}\n##### Extended Information\n[Comments]\n1,2\n"
    )


def cary(y):
    points = rows(X_NM, COUNTS, X_NM, y, separator=",").replace("\n", ",\n")
    return (
        "Baseline 100%T,,leaf,,\nWavelength (nm),%T,Wavelength (nm),%R,\n"
        f"{points}720,100,,,\n\nBaseline 100%T,\nCollection Time: 1/15/2014\n"
    )


def foss_jcamp(y):
    return (
        "##TITLE= 17\n##JCAMP_DX= 4.24\n##XUNITS= NANOMETERS\n"
        "##YUNITS= TRANSMITTANCE\\REFLECTANCE\n##FIRSTX= 400.00\n##LASTX= 700.00\n##NPOINTS= 16\n"
        "##CONCENTRATIONS= (NCU)\n<Fat, crude>,4.25,<%>\n<Ash>,0.00,<N.A.>\n"
        f"##XYDATA= (X++(Y..Y))\n400.00 {joined(y, ' ')}\n##END=\n"
    )
