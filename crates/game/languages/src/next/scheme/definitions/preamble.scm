;;; A game's rules for Guile, then the ideas that they use, and then the operators in those.
;;; Ask initial-board, first-player, (legal-moves player board) and (outcome player board).

(use-modules (srfi srfi-1))
(define rules '())
(define ideas '())
(define-syntax-rule (rule term) (set! rules (append rules '(term))))
(define-syntax-rule (idea type head body phrase ...) (set! ideas (cons '(head . body) ideas)))
