;;; A game's rules for Guile, then the ideas that they use, and then the operators in those.
;;; Ask initial-board, first-player, (legal-moves player board) and (outcome player board).

(use-modules (srfi srfi-1))
(define rules (list 'rules))
(define ideas (list 'ideas))
(define-syntax-rule (rule term) (append! rules (list 'term)))
(define-syntax-rule (idea type head body phrase ...) (append! ideas (list '(head . body))))
