#pragma pop_macro("KERNTAB_DETAIL_CALLS")
