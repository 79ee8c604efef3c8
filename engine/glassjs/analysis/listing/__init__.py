"""Every stage of compiling as text, in lines that know what they stand for."""
